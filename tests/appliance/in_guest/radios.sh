#!/bin/bash
# Runs in the guest, on the kernel's simulated radios.
#   start [NAME PASSWORD]  give the box a radio, with a router of this name in reach if one is given
#   join NAME PASSWORD     have the phone join a network, and get an address from it
set -euo pipefail

# associate NAMESPACE INTERFACE NAME PASSWORD [SETTING...]
associate() {
    local where=$1 interface=$2 folder=/run/$1
    systemctl stop "$where-radio" 2>/dev/null || true
    printf '%s\n' "ctrl_interface=$folder" 'network={' "ssid=\"$3\"" "psk=\"$4\"" \
        key_mgmt=WPA-PSK proto=RSN "${@:5}" '}' >"$folder.conf"
    systemd-run --quiet --collect --unit "$where-radio" \
        ip netns exec "$where" wpa_supplicant -i "$interface" -c "$folder.conf"
    for _ in $(seq 200); do
        [[ $(wpa_cli -p "$folder" status 2>&1) != *wpa_state=COMPLETED* ]] || return 0
        sleep 1
    done
    return 1
}

case $1 in
start)
    systemctl stop NetworkManager
    modprobe mac80211_hwsim radios=3
    udevadm settle
    rfkill unblock wifi
    ip netns add phone
    ip netns add router
    iw phy phy1 set netns name phone
    iw phy phy2 set netns name router
    if (($# > 1)); then
        associate router wlan2 "$2" "$3" mode=2 frequency=2437 pairwise=CCMP group=CCMP
        ip -netns router address add 192.168.77.1/24 dev wlan2
        printf '%s\n' 'interface wlan2' 'start 192.168.77.20' 'end 192.168.77.40' \
            'option subnet 255.255.255.0' 'lease_file /run/router.leases' >/run/router.dhcp
        systemd-run --quiet --unit router-dhcp ip netns exec router busybox udhcpd -f /run/router.dhcp
    fi
    systemctl start NetworkManager
    ;;
join)
    associate phone wlan1 "$2" "$3"
    ip netns exec phone busybox udhcpc -i wlan1 -f -q -n -t 30 -s "$0"
    ip netns exec phone wpa_cli -p /run/phone status
    ;;
bound)
    # udhcpc calls this script back with the lease in its environment.
    ip address add "${ip:?}/24" dev "${interface:?}"
    ;;
esac
