/* One call of aim_shooter_act that has more to do than wait. */
#include "world/act.h"

static void look_in_turn(ak_act *act, const ak_turn *turn) {
    ak_shooter *shooter = act->shooter;
    double now = act->world->fight.now;
    if (act->looked_at.id == shooter->target.id) return;
    act->looked_at = shooter->target;
    act->visible = !act->pose->hidden && ak_turn_has_sight(turn);
    shooter->looked = now;
    if (shooter->engagements.present.target != shooter->target.id) {
        ak_recall recall = {now, shooter->forget_after, true};
        ak_engage(&shooter->engagements, ak_allocator(act->world), shooter->target.id, recall);
    }
    if (act->visible) shooter->engagements.present.seen_at = now;
}

void ak_act_begin_turn(ak_act *act, ak_turn *turn, const aim_weapon *weapon) {
    ak_situation *s = &turn->call.situation;
    ak_turn_begin(turn, act->world, act->shooter, act->shooter->target, act->pose, weapon);
    look_in_turn(act, turn);
    s->visible = act->visible;
    s->hidden_for = ak_hidden_for(s, act->shooter->engagements.present.seen_at);
}

void ak_act_look(ak_act *act) {
    ak_turn turn;
    if (act->looked_at.id != act->shooter->target.id)
        ak_act_begin_turn(act, &turn, &act->shooter->weapon);
}

void ak_act_report(ak_act *act, aim_status status) {
    bool stands = act->status == AIM_SCRIPT_ERROR || act->status >= AIM_BAD_HANDLE;
    if (!stands || status >= AIM_BAD_HANDLE) act->status = status;
}
