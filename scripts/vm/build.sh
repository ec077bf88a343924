#!/bin/bash
# Build the test guest: scripts/vm/build.sh SUITE FOLDER. `python -m scripts.vm` calls this.
# Leaves root.img, vmlinuz, initrd.img and pi.dtb in FOLDER. Needs root and an arm64 host.
set -euo pipefail

suite=$1
out=$2
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d "$out/build.XXXX")
trap 'rm -rf --one-file-system "$work"' EXIT

system=systemd,systemd-sysv,udev,dbus,kmod,linux-image-arm64,initramfs-tools,e2fsprogs
network="network-manager,wpasupplicant,wireless-regdb,iw,rfkill,iproute2"
tools=qemu-guest-agent,sudo,procps,i2c-tools,apt-utils,busybox
python=python3-venv,python3-colorzero,python3-smbus2,python3-numpy

# Raspberry Pi OS has these two from its own archive, so the guest packages the same releases.
mkdir "$work/parts"
"${PYTHON:-python3}" -m pip download --quiet --no-deps --no-binary lgpio --dest "$work/parts" \
    lgpio==0.2.2.0 gpiozero==2.0.1
cp "$here/furnish.sh" "$work/parts"

# shellcheck disable=SC2016  # mmdebstrap gives each hook the new root as $1
mmdebstrap --mode=root --variant=apt --include="$system,$network,$tools,$python" \
    --customize-hook="copy-in $work/parts /" \
    --customize-hook='chroot "$1" bash /parts/furnish.sh' \
    --customize-hook='rm -r "$1/parts"' \
    "$suite" "$work/root"

# gpiozero reads the board's revision (a Pi 4B) from the device tree. Without QEMU's own GPIO
# chip the simulated one is chip 0, and with an alias for bus 0 the simulated bus is number 1.
qemu-system-aarch64 -M "virt,dumpdtb=$out/pi.dtb" -cpu cortex-a72 -smp 1 -m 1024 \
    -nic none -display none
fdtput --auto-path --type x "$out/pi.dtb" /system linux,revision c03114
fdtput --remove "$out/pi.dtb" /pl061@9030000 /gpio-keys
fdtput --auto-path --type s "$out/pi.dtb" /aliases i2c0 /chosen

cp "$work"/root/boot/vmlinuz-* "$out/vmlinuz"
cp "$work"/root/boot/initrd.img-* "$out/initrd.img"
mke2fs -q -t ext4 -d "$work/root" "$work/root.img" 3G
mv "$work/root.img" "$out/root.img"
