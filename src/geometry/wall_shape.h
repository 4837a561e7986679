// Checks a wall's shape and cuts it into pieces. A new shape needs only wall_shape.c and the public header.
#ifndef CAROM_GEOMETRY_WALL_SHAPE_H
#define CAROM_GEOMETRY_WALL_SHAPE_H

#include <carom/wall.h>

#include "geometry/piece.h"

bool cr_wall_shape_check(const carom_wall_def *def, int dimensions, carom_error *error);

// A copy in which whatever the shape does not use is zero.
carom_wall_def cr_wall_shape_trimmed(const carom_wall_def *def);

size_t cr_wall_shape_piece_count(const carom_wall_def *def);
Piece cr_wall_shape_piece(const carom_wall_def *def, size_t index);

#endif
