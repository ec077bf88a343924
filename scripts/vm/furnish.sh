#!/bin/bash
# Make a plain Debian root look like Raspberry Pi OS Lite. build.sh runs this inside that root.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
cd /parts

builders=(linux-headers-arm64 linux-source xz-utils make gcc libc6-dev swig
    python3-dev python3-setuptools)
apt-get install --yes --no-install-recommends "${builders[@]}"

# Debian's kernel leaves out the simulated GPIO chip and I2C bus.
kernel=$(basename /lib/modules/*)
mkdir modules
tar -C modules -xf /usr/src/linux-source-*.tar.xz --wildcards --transform 's|.*/||' \
    '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c' \
    '*/drivers/i2c/i2c-stub.c'
sed -i -e '$a #include <linux/module.h>\nMODULE_LICENSE("GPL");' \
    -e 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' modules/irq_sim.c
# A Pi keeps an output's level when its owner dies. Stock gpio-sim resets it, which would hide
# an LED left on.
grep -q 'gc->free = ' modules/gpio-sim.c
sed -i 's/gc->free = \(.*\);/(void)\1;/' modules/gpio-sim.c
echo 'obj-m := gpio-sim.o irq_sim.o i2c-stub.o' >modules/Kbuild
make -C "/lib/modules/$kernel/build" M="$PWD/modules" modules
install -D -t "/lib/modules/$kernel/extra" modules/*.ko
depmod "$kernel"

# package NAME VERSION: turn NAME/usr into a .deb in the guest's own archive.
package() {
    mkdir "$1/DEBIAN"
    printf '%s\n' "Package: $1" "Version: $2" "Architecture: arm64" "Maintainer: bjbox" \
        "Description: stands in for the Raspberry Pi OS package" >"$1/DEBIAN/control"
    dpkg-deb --build "$1" /srv/apt
}
site=usr/lib/python3/dist-packages
mkdir -p /srv/apt "python3-lgpio/$site" "python3-gpiozero/$site"
tar -xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 python3 setup.py build_ext --inplace)
cp lgpio-*/{lgpio.py,_lgpio*.so} "python3-lgpio/$site"
package python3-lgpio 0.2.2
python3 -m zipfile --extract gpiozero-*.whl "python3-gpiozero/$site"
package python3-gpiozero 2.0.1

# The installer must manage with no compiler and no network, and must fetch these for itself.
apt-get purge --yes --autoremove "${builders[@]}"
apt-get clean
apt-get install --yes --no-install-recommends --download-only \
    python3-systemd libopenblas0-pthread python3-evdev python3-pil python3-cbor2 dnsmasq-base
mv /var/cache/apt/archives/*.deb /srv/apt
(cd /srv/apt && apt-ftparchive packages . >Packages)
echo 'deb [trusted=yes] file:/srv/apt ./' >/etc/apt/sources.list
echo 'Acquire::Languages "none";' >/etc/apt/apt.conf.d/no-translations
dpkg --install /srv/apt/python3-{lgpio,gpiozero}_*.deb
printf '%s\n' '[global]' 'no-index = true' 'find-links = /mnt/wheels' >/etc/pip.conf

groupadd --system gpio
useradd --create-home --shell /bin/bash --groups gpio,i2c pi
echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/pi
printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' gpio gpio input input \
    >/etc/udev/rules.d/99-com.rules
echo 'raspberrypi' >/etc/hostname
echo '127.0.0.1 localhost raspberrypi' >/etc/hosts
printf '%s\n' '/dev/vda / ext4 defaults,noatime 0 1' \
    'host /mnt 9p trans=virtio,version=9p2000.L,ro 0 0' >/etc/fstab

# As on a new card, I2C is off and Wi-Fi has no country until this is called.
install /dev/stdin /usr/bin/raspi-config <<'END'
#!/bin/sh -e
case "$*" in
"nonint do_i2c 0")
    echo i2c-dev >/etc/modules
    modprobe i2c-dev
    ;;
"nonint get_wifi_country") cat /etc/wifi-country 2>/dev/null ;;
"nonint do_wifi_country "[A-Z][A-Z])
    echo "$3" >/etc/wifi-country
    iw reg set "$3"
    nmcli radio wifi on
    ;;
*) exit 1 ;;
esac
END
printf '%s\n' '[main]' 'WirelessEnabled=false' >/var/lib/NetworkManager/NetworkManager.state

# The header's chip, under a Pi 4's label; the LCD, the OLED and the digits; a trace of the bus.
install /dev/stdin /usr/local/sbin/board <<'END'
#!/bin/sh -e
modprobe gpio-sim
modprobe i2c-stub chip_addr=0x27,0x3c,0x70
cd /sys/kernel/config/gpio-sim
mkdir -p pi/bank0
echo 54 >pi/bank0/num_lines
echo pinctrl-bcm2711 >pi/bank0/label
echo 1 >pi/live
cd /sys/kernel/tracing
echo 16384 >buffer_size_kb
echo 1 >events/smbus/smbus_write/enable
END
cat >/etc/systemd/system/board.service <<'END'
[Unit]
DefaultDependencies=no
After=sys-kernel-config.mount sys-kernel-tracing.mount
Before=sysinit.target

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/local/sbin/board

[Install]
WantedBy=sysinit.target
END
systemctl enable board.service
# Under emulation these only slow the boot.
systemctl mask ldconfig.service systemd-hwdb-update.service getty.target \
    systemd-journal-catalog-update.service e2scrub_reap.service timers.target \
    NetworkManager-wait-online.service
