"""A Pico in its tower, as the modules that the firmware imports. It runs under MicroPython and CPython."""

from tests.rig.pico.chute import Chute
from tests.rig.pico.light import Room
from tests.rig.pico.sensor import Sensor

# The wiring is spelt out again here, so that a slip in the firmware's pins fails the tests.
BUSES = {(0, 4, 5): 0, (1, 6, 7): 1}
LAMPS, BEAMS, MOTORS, SERVOS = (8, 9), (10, 11), (12, 13), (14, 15)
WATCHDOG_CTRL, WATCHDOG_ENABLE = 0x40058000, 1 << 30
TICKS = 1 << 30
USB_BUFFER = 256


class Things:
    def __init__(self, **members):
        for name, member in members.items():
            setattr(self, name, member)


class Clock:
    def __init__(self):
        self.ms = 0
        self.events = []

    def after(self, ms, happen):
        self.events.append((self.ms + ms, happen))
        self.events.sort(key=lambda event: event[0])

    def run_to(self, ms):
        while self.events and self.events[0][0] <= ms:
            self.ms, happen = self.events.pop(0)
            happen()
        self.ms = ms


class Usb:
    """Standard input and output. `sleep(ms)` lets time pass until there is input."""

    def __init__(self, sleep):
        self.sleep, self.buffer = sleep, self
        self.inbound = self.outbound = b""
        self.stalls = 0

    def read(self, count):
        assert len(self.inbound) >= count, "this read would block"
        chunk, self.inbound = self.inbound[:count], self.inbound[count:]
        return chunk

    def write(self, chunk):
        if len(self.outbound) + len(chunk) > USB_BUFFER:
            self.stalls += 1
        self.outbound = (self.outbound + chunk)[:USB_BUFFER]


class Poll:
    IN, OUT = 1, 4

    def register(self, usb, event):
        self.usb, self.event = usb, event

    def poll(self, ms):
        if self.event == Poll.OUT:
            return len(self.usb.outbound) < USB_BUFFER
        if ms and not self.usb.inbound:
            self.usb.sleep(ms)
        return bool(self.usb.inbound)


class Board:
    def __init__(self, rng, sleep=None, room=None):
        self.clock = Clock()
        self.room = room or Room(rng)
        self.chutes = [Chute(self.clock, rng, self.room) for _ in range(2)]
        self.sensors = [Sensor(chute) for chute in self.chutes]
        self.usb = Usb(sleep)
        self.power_off()

    def power_off(self):
        self.usb.inbound = self.usb.outbound = b""
        self.registers = {WATCHDOG_CTRL: 0}
        self.watchdog_ms = self.fed = 0
        for side, chute in enumerate(self.chutes):
            chute.set_motor(False)
            chute.set_lamp(False)
            chute.on_beam_broken = None
            self.sensors[side].restart()

    @property
    def watchdog_bites(self):
        return self.registers[WATCHDOG_CTRL] & WATCHDOG_ENABLE and self.clock.ms - self.fed > self.watchdog_ms

    def modules(self, rename):
        # The tick counter starts just short of wrapping round, as it does after twelve days.
        origin = self.clock.ms + 2000
        return {
            "machine": Things(
                Pin=_pin(self), PWM=self._pwm, I2C=self._i2c, WDT=self._wdt, mem32=self.registers
            ),
            "time": Things(
                ticks_ms=lambda: (self.clock.ms - origin) % TICKS,
                ticks_add=lambda ticks, ms: (ticks + ms) % TICKS,
                ticks_diff=lambda one, other: (one - other + TICKS // 2) % TICKS - TICKS // 2,
                sleep_ms=self.usb.sleep,
            ),
            "select": Things(poll=Poll, POLLIN=Poll.IN, POLLOUT=Poll.OUT),
            "sys": Things(stdin=self.usb, stdout=self.usb),
            "os": Things(rename=rename, uname=lambda: Things(machine="Raspberry Pi Pico with RP2040")),
        }

    def _i2c(self, bus, sda, scl, freq):
        return self.sensors[BUSES[bus, sda.number, scl.number]]

    def _pwm(self, pin):
        chute = self.chutes[SERVOS.index(pin.number)]
        servo = Things(hz=0, freq=lambda hz: setattr(servo, "hz", hz))
        servo.duty_ns = lambda ns: servo.hz == 50 and chute.set_pulse(ns // 1000)
        return servo

    def _wdt(self, timeout):
        assert timeout <= 8388
        self.watchdog_ms, self.fed = timeout, self.clock.ms
        self.registers[WATCHDOG_CTRL] |= WATCHDOG_ENABLE
        return Things(feed=lambda: setattr(self, "fed", self.clock.ms))


def _pin(board):
    class Pin:
        IN, OUT, PULL_UP, IRQ_FALLING = 0, 1, 1, 4

        def __init__(self, number, mode=None, pull=None, value=None):
            assert number not in BEAMS or pull == Pin.PULL_UP
            self.number, self.chute = number, board.chutes[number % 2]
            if value is not None:
                self.value(value)

        def value(self, level=None):
            if self.number in BEAMS:
                return int(not self.chute.beam_broken)
            assert self.number in LAMPS + MOTORS
            return (self.chute.set_lamp if self.number in LAMPS else self.chute.set_motor)(level)

        def irq(self, handler, trigger):
            assert self.number in BEAMS and trigger == Pin.IRQ_FALLING
            self.chute.on_beam_broken = lambda: handler(self)

    return Pin
