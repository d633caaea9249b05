#include "render/canvas/blocks.h"

#define EVERY_ROW(byte) (0x0101010101010101U * (byte))
#define LEFT EVERY_ROW(0x0F)
#define RIGHT EVERY_ROW(0xF0)
#define LOWEST(rows) (UINT64_MAX << 8 * (8 - (rows)))

static const Block BLOCKS[] = {
    {FULL_BLOCK, ' ', {{UINT64_MAX, UINT64_MAX}}},
    {LOWER_BLOCK, UPPER_BLOCK, {{0, UINT64_MAX}}},
    {0x258C, 0x2590, {{LEFT, LEFT}}},
    {0x2598, 0x259F, {{LEFT, 0}}},
    {0x259D, 0x2599, {{RIGHT, 0}}},
    {0x2596, 0x259C, {{0, LEFT}}},
    {0x2597, 0x259B, {{0, RIGHT}}},
    {0x259A, 0x259E, {{LEFT, RIGHT}}},
    {0x2581, 0, {{0, LOWEST(2)}}},
    {0x2582, 0, {{0, LOWEST(4)}}},
    {0x2583, 0, {{0, LOWEST(6)}}},
    {0x2585, 0, {{LOWEST(2), UINT64_MAX}}},
    {0x2586, 0, {{LOWEST(4), UINT64_MAX}}},
    {0x2587, 0, {{LOWEST(6), UINT64_MAX}}},
    {0x258F, 0, {{EVERY_ROW(0x01), EVERY_ROW(0x01)}}},
    {0x2589, 0, {{EVERY_ROW(0x7F), EVERY_ROW(0x7F)}}},
    {0x258E, 0, {{EVERY_ROW(0x03), EVERY_ROW(0x03)}}},
    {0x258D, 0, {{EVERY_ROW(0x07), EVERY_ROW(0x07)}}},
    {0x258B, 0, {{EVERY_ROW(0x1F), EVERY_ROW(0x1F)}}},
    {0x258A, 0, {{EVERY_ROW(0x3F), EVERY_ROW(0x3F)}}},
};

Coverage blocks_part(int column, int row, int rows)
{
    Coverage coverage = {{0, 0}};
    for (int y = 0; y < POINTS_DOWN; y++)
        if ((2 * y + 1) * rows / (2 * POINTS_DOWN) == row)
            coverage_add(&coverage, y, column * POINTS_ACROSS / 2,
                         (column + 1) * POINTS_ACROSS / 2);
    return coverage;
}

/* Unicode numbers the sextants by their bits, and leaves out the two that are half blocks. */
enum { FIRST_SEXTANT = 0x1FB00, LEFT_HALF = 21, RIGHT_HALF = 42, ALL_SIX = 63 };

static uint32_t sextant_character(uint32_t bits)
{
    return FIRST_SEXTANT + bits - 1 - (bits > LEFT_HALF) - (bits > RIGHT_HALF);
}

static Block sextant(uint32_t bits)
{
    Block block = {sextant_character(bits), sextant_character(ALL_SIX - bits), {{0, 0}}};
    for (int part = 0; part < 6; part++)
        for (size_t half = 0; half < 2 && bits >> part & 1; half++)
            block.coverage.halves[half] |= blocks_part(part % 2, part / 2, 3).halves[half];
    return block;
}

/* Each covers what lies below a line. Its ends are in halves of the width and thirds of the height.
 */
enum { FIRST_WEDGE = 0x1FB3C };
static const struct {
    Vec from, to;
} WEDGES[] = {
    {{0, 2}, {1, 3}}, {{0, 2}, {2, 3}}, {{0, 1}, {1, 3}}, {{0, 1}, {2, 3}}, {{0, 0}, {1, 3}},
    {{0, 1}, {1, 0}}, {{0, 1}, {2, 0}}, {{0, 2}, {1, 0}}, {{0, 2}, {2, 0}}, {{0, 3}, {1, 0}},
    {{0, 2}, {2, 1}}, {{1, 3}, {2, 2}}, {{0, 3}, {2, 2}}, {{1, 3}, {2, 1}}, {{0, 3}, {2, 1}},
    {{1, 3}, {2, 0}}, {{1, 0}, {2, 1}}, {{0, 0}, {2, 1}}, {{1, 0}, {2, 2}}, {{0, 0}, {2, 2}},
    {{1, 0}, {2, 3}}, {{0, 1}, {2, 2}},
};

static Block wedge(size_t index)
{
    Block block = {FIRST_WEDGE + (uint32_t)index,
                   FIRST_WEDGE + (uint32_t)(index + COUNT_OF(WEDGES)),
                   {{0, 0}}};
    const Vec along = carom_sub(WEDGES[index].to, WEDGES[index].from);
    for (int y = 0; y < POINTS_DOWN; y++) {
        for (int x = 0; x < POINTS_ACROSS; x++) {
            const Vec point = {2 * (x + 0.5) / POINTS_ACROSS, 3 * (y + 0.5) / POINTS_DOWN};
            if (carom_cross(along, carom_sub(point, WEDGES[index].from)) > 0)
                coverage_add(&block.coverage, y, x, x + 1);
        }
    }
    return block;
}

size_t blocks_list(Glyphs glyphs, Block blocks[static MOST_BLOCKS])
{
    size_t count = COUNT_OF(BLOCKS);
    memcpy(blocks, BLOCKS, sizeof BLOCKS);
    for (uint32_t bits = 1; bits <= ALL_SIX / 2 && glyphs == GLYPHS_FINE; bits++)
        if (bits != LEFT_HALF)
            blocks[count++] = sextant(bits);
    for (size_t i = 0; i < COUNT_OF(WEDGES) && glyphs == GLYPHS_FINE; i++)
        blocks[count++] = wedge(i);
    return count;
}
