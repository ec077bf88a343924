"""A QEMU guest where the real installer and unit meet systemd and kernel GPIO and I2C devices."""
