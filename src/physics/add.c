/* Adding to a world is inserting, but only before the start. */
#include "physics/world.h"

static bool is_building(const CaromWorld *world)
{
    return world->stage == STAGE_BUILDING;
}

CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def)
{
    return is_building(world) ? carom_world_insert_ball(world, def, NULL) : CAROM_INVALID;
}

CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def)
{
    return is_building(world) ? carom_world_insert_fill(world, def, NULL) : CAROM_INVALID;
}

CaromStatus carom_world_add_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                 const CaromWallDef *def)
{
    return is_building(world) ? carom_world_insert_wall(world, points, count, def, NULL)
                              : CAROM_INVALID;
}

CaromStatus carom_world_add_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def)
{
    return is_building(world) ? carom_world_insert_polygon(world, points, count, def, NULL)
                              : CAROM_INVALID;
}

CaromStatus carom_world_add_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                const CaromWallDef *def)
{
    return is_building(world) ? carom_world_insert_box(world, corner, opposite, def, NULL)
                              : CAROM_INVALID;
}

CaromStatus carom_world_add_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                const CaromWallDef *def)
{
    return is_building(world) ? carom_world_insert_peg(world, centre, radius, def, NULL)
                              : CAROM_INVALID;
}

CaromStatus carom_world_add_arc(CaromWorld *world, CaromVec2 centre, double radius, CaromVec2 from,
                                CaromVec2 to, const CaromWallDef *def)
{
    return is_building(world) ? carom_world_insert_arc(world, centre, radius, from, to, def, NULL)
                              : CAROM_INVALID;
}

CaromStatus carom_world_add_link(CaromWorld *world, const CaromLinkDef *def)
{
    return is_building(world) ? carom_world_insert_link(world, def, NULL) : CAROM_INVALID;
}

CaromStatus carom_world_add_mover(CaromWorld *world, const CaromMoverDef *def)
{
    return is_building(world) ? carom_world_insert_mover(world, def, NULL) : CAROM_INVALID;
}
