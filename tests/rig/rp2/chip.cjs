// An RP2040 under rp2040js: node chip.cjs BOOT_ROM FLASH
//
// Whatever happens at its pins goes out as a line of JSON, and the chip stands still until the answer comes.
const fs = require("node:fs");
const { GPIOPinState, I2CMode, Simulator, USBCDC } = require("rp2040js");

const FLASH_START = 0x10000000;
const WATCHDOG = 0x40058;
const I2C_FUNCTION = 3;
const I2C_TX_EMPTY = 1 << 4;
const BEAMS = [10, 11];
const OUTPUTS = [8, 9, 12, 13];
const SERVOS = [14, 15];
const SLICE_NS = 4e6;
// Typical of the Pico's flash chip, and of nine bits on a bus at 100 kHz.
const ERASE_NS_PER_BYTE = 45e6 / 4096;
const PROGRAM_NS_PER_BYTE = 0.4e6 / 256;
const I2C_BYTE_NS = 90e3;

const bootRom = Uint32Array.from(fs.readFileSync(process.argv[2], "ascii").trim().split(/\s+/), Number);
const flashFile = fs.openSync(process.argv[3], "r+");
const answer = Buffer.alloc(4096);
let earlierNs = 0;

function run() {
  const { rp2040: chip, clock } = new Simulator();
  let restarts = false;

  function ask(...event) {
    fs.writeSync(1, `${JSON.stringify([(earlierNs + clock.nanos) / 1e6, ...event])}\n`);
    const length = fs.readSync(0, answer);
    return length ? JSON.parse(answer.toString("ascii", 0, length)) : process.exit();
  }

  // It would report each register that it lacks.
  chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
  chip.loadBootrom(bootRom);
  fs.readSync(flashFile, chip.flash, 0, chip.flash.length, 0);
  chip.core.PC = FLASH_START;
  const watchdog = chip.peripherals[WATCHDOG];
  watchdog.onWatchdogTrigger = () => {
    restarts = true;
    // Or it would fire for ever, with no time passing.
    watchdog.alarm.enable = false;
  };
  const flashCalls = attachFlash(chip);
  attachPins(chip, ask);
  chip.i2c.forEach((bus, n) => attachBus(bus, clock, (...event) => ask(...event, n, pinsOf(chip, n))));

  const usb = new USBCDC(chip.usbCtrl);
  let connected = false;
  usb.onDeviceConnected = () => {
    connected = true;
    ask("connect");
  };
  usb.onSerialData = (bytes) => ask("send", [...bytes]);

  const beams = [];
  const { core } = chip;
  while (!restarts) {
    const [levels, input] = ask("tick", connected ? usb.txFIFO.size - usb.txFIFO.itemCount : 0);
    levels.forEach((level, side) => {
      const pin = chip.gpio[BEAMS[side]];
      // The receiver only ever pulls low.
      const high = level && pin.pullupEnabled;
      if (high !== beams[side]) pin.setInputValue((beams[side] = high));
    });
    input.forEach((byte) => usb.sendSerialByte(byte));
    for (const end = clock.nanos + SLICE_NS; clock.nanos < end && !restarts; ) {
      if (core.waiting) clock.tick(Math.min(clock.nanosToNextAlarm || SLICE_NS, SLICE_NS));
      else if (core.PC < FLASH_START && flashCalls.has(core.PC)) flashCalls.get(core.PC)();
      else clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
    }
  }
  ask("restart");
  earlierNs += clock.nanos;
}

/** rp2040js has no flash chip, so the boot ROM's calls that write to one are carried out here. */
function attachFlash(chip) {
  const { core } = chip;
  const calls = {
    RE(start, count) {
      chip.flash.fill(0xff, start, start + count);
      keep(start, count, ERASE_NS_PER_BYTE);
    },
    RP(start, source, count) {
      for (let n = 0; n < count; n++) chip.flash[start + n] &= chip.readUint8(source + n);
      keep(start, count, PROGRAM_NS_PER_BYTE);
    },
    EX() {},
  };

  function keep(start, count, nsPerByte) {
    fs.writeSync(flashFile, chip.flash, start, count, start);
    chip.clock.tick(count * nsPerByte);
  }

  const byAddress = new Map();
  for (let entry = chip.readUint16(0x14); chip.readUint16(entry); entry += 4) {
    const call = calls[String.fromCharCode(chip.readUint8(entry), chip.readUint8(entry + 1))];
    if (!call) continue;
    byAddress.set(chip.readUint16(entry + 2) & ~1, () => {
      call(...core.registers);
      core.PC = core.LR & ~1;
    });
  }
  return byAddress;
}

function attachPins(chip, ask) {
  for (const number of OUTPUTS) {
    chip.gpio[number].addListener((state) => ask("output", number, state === GPIOPinState.High));
  }
  for (const number of SERVOS) {
    let rose, period, width;
    chip.gpio[number].addListener((state) => {
      const now = chip.clock.micros;
      if (state === GPIOPinState.High) [period, rose] = [now - rose, now];
      else if (period && width !== Math.round(now - rose)) {
        width = Math.round(now - rose);
        ask("pulse", number, width, period);
      }
    });
  }
}

/** The pins that are switched to a bus. Each pair of pins can serve only one of the two. */
function pinsOf(chip, bus) {
  const pins = chip.gpio.filter((pin) => pin.functionSelect === I2C_FUNCTION).map((pin) => pin.index);
  return pins.filter((number) => (number >> 1) % 2 === bus);
}

/** A transfer names a register, and then writes to it or reads on from it. */
function attachBus(bus, clock, ask) {
  let address, written, toRead;
  const afterByte = (then) => clock.createAlarm(then).schedule(I2C_BYTE_NS);
  bus.onConnect = (target, mode) => {
    address = target;
    const there = ask("address", address);
    if (mode === I2CMode.Write) written = [];
    else if (there) toRead = ask("read", address, written[0]);
    afterByte(() => {
      bus.completeConnect(there);
      // When nothing answers, the real chip says that it has emptied its queue. rp2040js does not.
      if (!there) bus.setInterrupts(I2C_TX_EMPTY);
    });
  };
  bus.onWriteByte = (byte) => {
    if (written.push(byte) > 1) ask("write", address, ...written);
    afterByte(() => bus.completeWrite(true));
  };
  bus.onReadByte = () => afterByte(() => bus.completeRead(toRead.shift()));
}

for (;;) run();
