#!/bin/bash
# Does for the configuration what the service has no right to do. It lets the service read the USB
# pad that is named, and no other input device, and it keeps the Wi-Fi awake for phones.
# bjbox-prepare.service runs this as root before each start. With --none, it undoes both.
set -euo pipefail
umask 022

readonly CONFIG=/etc/bjbox/config.toml
readonly APPLIED=/opt/bjbox/config.applied
readonly RULE=/etc/udev/rules.d/70-bjbox-pad.rules
readonly DROP_IN=/etc/systemd/system/bjbox.service.d/usb-pad.conf
readonly AWAKE=/etc/NetworkManager/conf.d/bjbox-powersave.conf
readonly NOTE="# Written by bjbox from $CONFIG. Changes made here are lost."

# Prints True or False for the phones, then the id of the pad if there is one.
configured() {
    [[ -e $CONFIG ]] || return 0
    runuser --user bjbox -- /opt/bjbox/current/bin/python -I -c '
import pathlib, sys
from bjbox import config
loaded = config.load(pathlib.Path(sys.argv[1]))
print(loaded.general.panel.for_phones, loaded.parts.usb_pad.id)' "$CONFIG"
}

allow() {
    mkdir -p "${DROP_IN%/*}" "${RULE%/*}"
    printf '%s\n' "$NOTE" '[Service]' 'DeviceAllow=char-input r' >"$DROP_IN"
    # `:=` is final. Raspberry Pi OS has a later rule that gives every input device to `input`.
    cat >"$RULE" <<END
$NOTE
SUBSYSTEM=="input", KERNEL=="event*", ATTRS{id/vendor}=="$1", ATTRS{id/product}=="$2", \\
    GROUP:="bjbox", MODE:="0640"
END
    reload
}

forbid() {
    [[ -e $RULE || -e $DROP_IN ]] || return 0
    rm -f "$RULE" "$DROP_IN"
    rmdir --ignore-fail-on-non-empty "${DROP_IN%/*}"
    reload
}

reload() {
    sync --file-system /etc
    systemctl daemon-reload
    udevadm control --reload
    udevadm trigger --settle --action add --subsystem-match input --sysname-match 'event*'
}

# A radio that saves power answers phones late, and misses their look-ups of the box's name.
keep_wifi_awake() {
    [[ -d /etc/NetworkManager ]] || return 0
    mkdir -p "${AWAKE%/*}"
    printf '%s\n' "$NOTE" '[connection-bjbox]' 'wifi.powersave=2' >"$AWAKE"
    sync "$AWAKE"
    reload_network_manager
    # NetworkManager applies that at the next connection, so the present one is changed directly.
    local radio
    for radio in /sys/class/net/*/phy80211; do
        radio=${radio%/*}
        iw dev "${radio##*/}" set power_save off 2>/dev/null || true
    done
}

let_wifi_doze() {
    [[ -e $AWAKE ]] || return 0
    rm "$AWAKE"
    reload_network_manager
}

# If it is not running yet, it will read the file when it starts.
reload_network_manager() {
    nmcli general reload conf 2>/dev/null || true
}

if [[ ${1-} == --none ]]; then
    rm -f "$APPLIED"
    forbid
    let_wifi_doze
    exit
fi

# Starting Python takes seconds on a slow Pi, so it is asked only after a change.
text=$(cat "$CONFIG" 2>/dev/null || true)
[[ ! -e $APPLIED || $text != "$(<"$APPLIED")" ]] || exit 0
# The daemon itself reports a bad configuration, and does not start with it.
wanted=$(configured 2>/dev/null) || exit 0
read -r phones pad <<<"$wanted"
if [[ $phones == True ]]; then keep_wifi_awake; else let_wifi_doze; fi
if [[ $pad =~ ^([0-9a-f]{4}):([0-9a-f]{4})$ ]]; then
    allow "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
else
    forbid
fi
printf '%s\n' "$text" >"$APPLIED"
