# A platform as regmapc names it.
platform: "word${toString platform.parsed.cpu.bits}-${if platform.isBigEndian then "big" else "little"}"
