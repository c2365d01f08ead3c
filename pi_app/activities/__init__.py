"""One folder for each thing that the prop plays. `registry` lists them."""
