"""The table: it joins the game to the buttons, the knob and the dice, and makes each view."""
