"""The drawing kit. A painter lays cached sprites on a `Screen`, and shapes new ones from a `Drawing`.

palette   the inks
screen     one screen being laid out: its safe area, clock, text, heading and prompt
drawing     anti-aliased shapes, and the `sprite` cache
lettering lines of text and big numerals; `fitting` and `room` wrap them to the safe area
dice      dice, still and tumbling
emblems   slots, badges, dials and other small signs
pictures  the woodcuts on cards
arch, gateway: the stone arch, and its portcullis
"""
