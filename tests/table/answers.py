"""What the tests type at the prompts."""

TURN = "compost e3, no-scarecrow, crow H e5, keep\n"  # from the opening of solitaire
GOBLIN = ["count", "lines", "white", 2, "", "yes", ""]  # one face in `rules edit`
EDITS = ["13 8 8 5 4 3 2 1", *GOBLIN, "other", "no", "", "", "yes"]  # the whole of `rules edit`


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)
