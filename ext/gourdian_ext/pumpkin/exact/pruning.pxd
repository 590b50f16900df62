# The solver's savings, each of which can be switched off to check that the values stay the same.

cdef enum:
    LIMITS = 1       # skip a move or a draw whose upper limit cannot beat what is already in hand (Star1)
    TABLE = 2
    SYMMETRY = 4     # turned, mirrored, shifted and renumbered patches share a key
    MERGING = 8      # keys leave out what can no longer matter
    SCARECROWS = 16  # only the cheapest scarecrow for each end of the crow phase
