"""The colours that the three games share."""

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(start, end))
    return red, green, blue


BLACK = rgb(0x000000)
INK = rgb(0x070A14)
WHITE = rgb(0xFFFFFF)

# Materials, dark to light.
CARBON = rgb(0x1C2233)
IRON = rgb(0x3A4459)
STEEL = rgb(0x6F7F99)
SILVER = rgb(0xAAB8CC)
PEARL = rgb(0xE4ECF5)
COBALT = rgb(0x2767D9)
COPPER = rgb(0xC8702E)
OCHRE = rgb(0xCFA23A)
MOSS = rgb(0x5E9440)
JADE = rgb(0x2A9485)

# Lights.
CYAN = rgb(0x2EE0FF)
AZURE = rgb(0x3C8CFF)
MINT = rgb(0x3DFFB0)
LIME = rgb(0xB4FF3C)
GOLD = rgb(0xFFD23C)
AMBER = rgb(0xFF9A1F)
FLAME = rgb(0xFF5A14)

# Reserved for what hurts the player: nothing else is pink or violet.
ROSE = rgb(0xFF2E74)
MAGENTA = rgb(0xFF30D8)
VIOLET = rgb(0xC04CFF)
