from pi_app.scenes import Scene


class Keyhole(Scene, frozen=True):
    caption: str
    opened: bool
