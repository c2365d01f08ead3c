.PHONY: gallery

gallery: $(DEV)
	$(BIN)/python -m tests.display.gallery build/gallery
