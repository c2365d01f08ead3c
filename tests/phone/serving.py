"""The running app, with its page on a free loopback port."""

from contextlib import ExitStack
from unittest.mock import patch

from pi_app.app import App, Wiring
from pi_app.phone import address
from pi_app.settings import PhoneSettings, Settings, TowerSettings
from tests.rig.phone import Phone
from tests.rig.pins import Pins
from tests.rig.running import Running


class Served(Running):
    def __init__(self, folder, port=0, listen=""):
        super().__init__()
        self.folder = folder
        self._phones = ExitStack()
        self.start(port, listen)

    def start(self, port, listen=""):
        settings = Settings(
            phone=PhoneSettings(port=port, listen=listen), tower=TowerSettings(str(self.folder / "no-tower"))
        )
        pins = Pins(settings)
        with patch.object(address, "announce", wraps=address.announce) as announce:
            self.run(App(settings, self.folder, Wiring(pins=pins.factory), seed="phone"), pins)
        if announce.called:
            reach, self.secret = announce.call_args.args
            self.home_page, self.address = reach.address, reach.with_secret(self.secret)
            self.port = int(reach.address.rpartition(":")[2].rstrip("/"))

    def stop(self):
        super().stop()
        self.app.loop.close()

    def close(self):
        self.stop()
        self._phones.close()
        assert not self.errors, self.errors

    def phone(self, **options):
        return self._phones.enter_context(Phone(self.address, **options))
