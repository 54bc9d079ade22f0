def guess(turn):
    return turn.candidates[0]
