/* The actions that change the world: "what if?" */
#ifndef APP_COMMANDS_EDIT_H
#define APP_COMMANDS_EDIT_H

#include "app/commands/handler.h"

typedef enum {

    ASKED_GRAVITY,
    ASKED_RESTITUTION,
    ASKED_FRICTION,
} AskedSetting;

typedef enum { PROPERTY_POSITION, PROPERTY_VELOCITY, PROPERTY_MASS, PROPERTY_RADIUS } Property;

/* The argument is a Property. */
Handler editing_ask_about_ball;
/* The argument is a AskedSetting. */
Handler editing_ask_statement;
/* The argument is the power of two. */
Handler editing_scale_dt;

Handler editing_delete_ball, editing_ask_wall_to_erase, editing_next_integrator;

#endif
