#!/bin/bash
# Let the service read the USB pad that the configuration names, and no other input device.
# bjbox-pad.service runs this as root before each start. With --none, it takes the access away.
set -euo pipefail
umask 022

readonly CONFIG=/etc/bjbox/config.toml
readonly APPLIED=/opt/bjbox/config.applied
readonly RULE=/etc/udev/rules.d/70-bjbox-pad.rules
readonly DROP_IN=/etc/systemd/system/bjbox.service.d/usb-pad.conf
readonly NOTE="# Written from usb_pad.device in $CONFIG. Changes made here are lost."

configured_pad() {
    [[ -e $CONFIG ]] || return 0
    runuser --user bjbox -- /opt/bjbox/current/bin/python -I -c '
import pathlib, sys
from bjbox import config
print(config.load(pathlib.Path(sys.argv[1])).parts.usb_pad.id)' "$CONFIG"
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

if [[ ${1-} == --none ]]; then
    rm -f "$APPLIED"
    forbid
    exit
fi

# Starting Python takes seconds on a slow Pi, so it is asked only after a change.
text=$(cat "$CONFIG" 2>/dev/null || true)
[[ ! -e $APPLIED || $text != "$(<"$APPLIED")" ]] || exit 0
# The daemon itself reports a bad configuration, and does not start with it.
pad=$(configured_pad 2>/dev/null) || exit 0
if [[ $pad =~ ^([0-9a-f]{4}):([0-9a-f]{4})$ ]]; then
    allow "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
else
    forbid
fi
printf '%s\n' "$text" >"$APPLIED"
