def note(frame):
    """In the one folder that the ring writer's sandbox lets it write to."""
    with open("/run/portcullis/frames", "a") as log:
        print(frame.hex(), file=log)
