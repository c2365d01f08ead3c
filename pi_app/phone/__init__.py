"""The GM's phone page. Python draws it, and the page only shows it and sends back taps."""
