#include "physics/contacts/landing.h"

static bool is_on_fixed_wall(const Space *space, const Load *load)
{
    return load->is_contact && body_behind(space, load->fixture) == NO_ID;
}

void landing_book(const Component *component, Vec momentum)
{
    Ledger *ledger = component->ledger;
    const double step = component->pile->step;
    /* The rows of a matrix that gives the walls' whole impulse along any direction. */
    Vec along_x = {0, 0};
    Vec along_y = {0, 0};
    EACH_MEMBER (i, component) {
        EACH_LOAD (load, ledger, component->nodes[i].body) {
            const double impulse = is_on_fixed_wall(ledger->space, load) ? load->force * step : 0;
            along_x = carom_add_scaled(along_x, load->normal, impulse * load->normal.x);
            along_y = carom_add_scaled(along_y, load->normal, impulse * load->normal.y);
        }
    }
    EACH_MEMBER (i, component) {
        EACH_LOAD (load, ledger, component->nodes[i].body) {
            const Vec normal = load->normal;
            const double whole =
                normal.x * carom_dot(along_x, normal) + normal.y * carom_dot(along_y, normal);
            if (!is_on_fixed_wall(ledger->space, load) || whole == 0)
                continue;
            const double sudden = clamp(carom_dot(momentum, normal) / whole, -1, 1) * load->force;
            ledger_add_fixture_impulse(ledger, load->fixture, sudden * step);
            ledger->loads.items[load - ledger->loads.items].force -= sudden;
        }
    }
}
