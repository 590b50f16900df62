# Whole keys for sketches. A key lists the plots in an order that hashes choose, so that sketches which differ
# only in the plots' indices mostly share one. A poor order costs time, and nothing else.
#
# From its siblings: Sketch (sketches) and MOST_CARD_WORDS (dealers).

from libc.stdint cimport int64_t, uint64_t

from gourdian_ext.core cimport mix
from gourdian_ext.enums.pumpkin cimport Sketching
from gourdian_ext.pumpkin cimport NO_PLOT, Plots, take_plot


cdef enum:
    MOST_SKETCH_WORDS = 12 + MOST_CARD_WORDS
    HEAD_BITS = 36  # for what the caller adds to a key
    INDEX_BITS = 5
    REFINEMENTS = 2

# It fills words that start as zeros.
cdef struct BitWriter:
    uint64_t* words
    int used


cdef inline void write_bits(BitWriter* writer, uint64_t value, int bits) noexcept nogil:
    cdef int place = writer.used % 64
    writer.words[writer.used // 64] |= value << place
    if place + bits > 64:
        writer.words[writer.used // 64 + 1] |= value >> 64 - place
    writer.used += bits


cdef int sketch_key_words(int most_plots, Sketching level) noexcept nogil:
    cdef int bits = HEAD_BITS + 3 * INDEX_BITS + 4 * most_plots
    if level >= Sketching.LINKS:
        bits += most_plots * most_plots // 4
    if level >= Sketching.GHOSTS:
        bits += 4 + (4 + MOST_GHOSTS) * (most_plots + MOST_GHOSTS)
    return (bits + 63) // 64


assert sketch_key_words(FIRST_GHOST, Sketching.GHOSTS) + MOST_CARD_WORDS <= MOST_SKETCH_WORDS


cdef Plots order_plots(const Sketch* sketch, Sketching level, int* order) noexcept nogil:
    """Returns the plots to write as dark: a shift by one cell swaps the colours and changes nothing."""
    cdef uint64_t hashes[FIRST_GHOST]
    cdef uint64_t refined[FIRST_GHOST]
    cdef int64_t balance = 0
    cdef Plots rest
    cdef int plot, place, _
    for plot in range(sketch.plots):
        hashes[plot] = mix(
            sketch.number[plot] | (plot == sketch.perch[0]) << 4 | (plot == sketch.perch[1]) << 5
            | sketch.earlier_ghosts[plot] << 6 | sketch.links[plot] >> FIRST_GHOST << 10
        )
        balance += <int64_t>(hashes[plot] >> 8) * (1 if sketch.dark >> plot & 1 else -1)
    cdef Plots dark = every_plot(sketch) & (sketch.dark if balance >= 0 else ~sketch.dark)
    for plot in range(sketch.plots):
        hashes[plot] ^= -<uint64_t>(dark >> plot & 1)
    for _ in range(REFINEMENTS if level >= Sketching.LINKS else 0):
        for plot in range(sketch.plots):
            refined[plot], rest = 3 * hashes[plot], sketch.links[plot] & every_plot(sketch)
            while rest:
                refined[plot] += hashes[take_plot(&rest)]
        for plot in range(sketch.plots):
            hashes[plot] = mix(refined[plot])
    for plot in range(sketch.plots):
        place = plot
        while place > 0 and hashes[order[place - 1]] > hashes[plot]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = plot
    return dark


cdef void write_sketch(const Sketch* sketch, Sketching level, BitWriter* writer) noexcept nogil:
    """At the start of a turn, when no plot shows an 8."""
    cdef int order[FIRST_GHOST]
    cdef int places[FIRST_GHOST]
    cdef int columns[FIRST_GHOST]  # of the light plots: their places among themselves
    cdef Plots rest, row, dark = order_plots(sketch, level, order)
    cdef int i, plot, lights = 0
    write_bits(writer, sketch.plots, INDEX_BITS)
    for i in range(sketch.plots):
        plot = order[i]
        places[plot], columns[plot] = i, lights
        lights += not dark >> plot & 1
        write_bits(writer, 2 * sketch.number[plot] + (dark >> plot & 1), 4)
    for i in range(2):
        write_bits(writer, 0 if sketch.perch[i] == NO_PLOT else 1 + places[sketch.perch[i]], INDEX_BITS)
    for i in range(sketch.plots if level >= Sketching.LINKS and lights else 0):
        if dark >> order[i] & 1:
            row, rest = 0, sketch.links[order[i]] & every_plot(sketch)
            while rest:
                row |= 1 << columns[take_plot(&rest)]
            write_bits(writer, row, lights)
    if level >= Sketching.GHOSTS:
        write_bits(writer, sketch.ghosts, 4)
        for i in range(sketch.plots + sketch.ghosts):
            plot = order[i] if i < sketch.plots else FIRST_GHOST + i - sketch.plots
            write_bits(writer, sketch.earlier_ghosts[plot], 4)
            write_bits(writer, sketch.links[plot] >> FIRST_GHOST, MOST_GHOSTS)
