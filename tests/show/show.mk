.PHONY: gallery

gallery: $(DEV)
	$(BIN)/python -m tests.show.gallery build/gallery
