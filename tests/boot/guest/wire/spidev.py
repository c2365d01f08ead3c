"""Stands in for `spidev`: it opens the device node, and marks each screen that was sent a whole picture."""

import os


class SpiDev:
    _descriptor = None

    def open(self, bus, device):
        self._name = f"spidev{bus}.{device}"
        self._descriptor = os.open(f"/dev/{self._name}", os.O_RDWR)

    def close(self):
        os.close(self._descriptor)

    def writebytes2(self, data):
        if len(data) == 2 * 240 * 240:
            os.close(os.open(f"/dev/shm/{self._name}", os.O_CREAT))
