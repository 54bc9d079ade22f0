"""Names that a chat would act on, and what each becomes."""

SAFE = {
    "@everyone <@U1>": "＠everyone ＜＠U1＞",
    "<!channel> #general": "＜!channel＞ ＃general",
    "&lt;!here&gt; &#64;x": "＆lt;!here＆gt; &＃64;x",
    "*a* _b_ ~c~ `d` ||e||": "＊a＊ ＿b＿ ～c～ ｀d｀ ｜｜e｜｜",
    "é_a_é \\": "é＿a＿é ＼",
    "[x](http://a.example)": "［x］(http：／/a\u2024example)",
    "discord.gg/x 10.0.0.1": "discord\u2024gg/x 10\u20240\u20240\u20241",
    "💩.la का.भारत a。io": "💩\u2024la का\u2024भारत a\u2024io",
    ":smile: :)": "：smile: ：)",
    "- a": "－ a",
    "12. a": "12\u2024 a",
    **{same: same for same in ("Zoë 李 🎉", "ada_l", "Dr. O'Neil-Ng (2)", "Team: R&D!")},
}
#: As many UTF-16 units as one character of a name can be.
WIDEST = "😀" + "\U000e0100" * 9
