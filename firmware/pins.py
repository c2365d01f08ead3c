"""The Pico's wiring. Each tuple holds the left lane's GP number, then the right lane's."""

# Both colour sensors answer at the same address, so each has a bus of its own.
I2C_BUS = (0, 1)
SDA = (4, 6)
SCL = (5, 7)
# High lights the sensor's lamp.
LAMP = (8, 9)
# Pulled up. The receiver pulls it low while the beam is broken.
BEAM = (10, 11)
# High runs the vibration motor, through a transistor.
MOTOR = (12, 13)
SERVO = (14, 15)

SERVO_HZ = 50
# Each gate's pulse in microseconds. The two servos stand back to back, so they turn opposite ways.
# A tower that was calibrated, with `portcullis tower flash --shut` or `--open`, uses its own instead.
USUAL_PULSES_US = {"shut": (1500, 1500), "open": (2400, 600)}
