"""Gymnasium environments. Importing this registers `Wordrace-v0` and `WordraceText-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "wordrace.gym needs Gymnasium, which comes with the extra wordrace[gym]."
        " In a checkout of Wordrace, run: pip install '.[gym]'",
        name=error.name,
    ) from None

gymnasium.register(
    "Wordrace-v0",
    entry_point="wordrace.gym.arrays:WordraceEnv",
    vector_entry_point="wordrace.gym.vector:WordraceVectorEnv",
)
gymnasium.register("WordraceText-v0", entry_point="wordrace.gym.text:WordraceTextEnv")
