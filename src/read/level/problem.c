/* From a grid, its map's marks and the settings to a level that can be solved. */
#include "read/reader.h"

static int64_t number_or(const dg_settings *s, dg_setting_id id, int64_t otherwise) {
    return dg_is_given(s, id) ? s->numbers[id] : otherwise;
}

/* Sets the rules that are given, and leaves the others. */
static void apply(const dg_settings *s, dungeon_options *options, dungeon_movement *movement) {
    options->floor = number_or(s, DG_SET_FLOOR, options->floor);
    options->cap = number_or(s, DG_SET_CAP, options->cap);
    movement->repeat = (dungeon_repeat)number_or(s, DG_SET_REPEAT, movement->repeat);
    movement->step = number_or(s, DG_SET_STEP, movement->step);
    movement->effort = (uint64_t)number_or(s, DG_SET_EFFORT, (int64_t)movement->effort);
    if (dg_is_given(s, DG_SET_DIRECTIONS))
        movement->directions = (size_t)2 << s->numbers[DG_SET_DIRECTIONS];
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        if (dg_is_given(s, (dg_setting_id)end))
            dg_set_ends(movement, end, DG_ITEMS(s->lists[end], dungeon_place),
                        DG_ITEM_COUNT(s->lists[end], dungeon_place));
}

static size_t usual_directions(const dungeon_input *input) {
    return dg_holds_maps(input) && input->file.version != 1 ? 4 : 2;
}

const dungeon_grid *dungeon_input_level(const dungeon_input *input, size_t index,
                                        dungeon_options *options, dungeon_movement *movement) {
    const dungeon_grid *grid = dungeon_input_grid(input, index);
    if (!grid || !options || !movement)
        return NULL;
    options->movement = movement;
    if (dg_holds_maps(input))
        dg_give_marks(input, index, movement);
    movement->key_names = input->key_names.count ? input->key_names.list : movement->key_names;
    if (!input->file.version)
        return grid;
    options->floor = dungeon_defaults().floor;
    options->cap = dungeon_defaults().cap;
    movement->directions = usual_directions(input);
    movement->repeat = DUNGEON_REPEAT_NONE;
    movement->step = 0;
    movement->effort = 0;
    apply(&input->file, options, movement);
    return grid;
}

static dungeon_place last_end(const dg_problem *p, dg_end end) {
    return (end == DG_START ? p->movement.starts
                            : p->movement.goals)[dg_count_ends(&p->movement, end) - 1];
}

static bool has_required_cell(const dg_problem *p) {
    const dungeon_movement *m = &p->movement;
    for (size_t i = 0; m->kind_of && i < p->grid.rows * p->grid.cols; i++)
        if (m->kinds[m->kind_of[i]].flags & DUNGEON_REQUIRED)
            return true;
    return false;
}

#define REMEDY(p, option, value) dg_remedy((p)->options.spell, option, value).text

dungeon_status dg_refuse_missing_end(const dg_problem *p, dg_end end, dungeon_error *error) {
    const bool may_have_none = end == DG_GOAL && has_required_cell(p);
    return DG_FAIL(error, DUNGEON_BAD_INPUT, "the map marks no %s; draw one, or name it with %s%s",
                   dg_end_name(end), REMEDY(p, dg_all_settings[end].name, NULL),
                   may_have_none ? dg_words_of("; %s ends the walk on the last required cell",
                                               REMEDY(p, "to", "none"))
                                       .text
                                 : "");
}

/* `placed` are the settings that say where this end is, or NULL if only the map does. */
static dungeon_status check_end(const dg_problem *p, dg_end end, const dg_settings *placed,
                                bool is_named, dungeon_error *error) {
    const size_t count = dg_count_ends(&p->movement, end);
    /* An option that is repeated overrules itself. But one list, or one map, means them all. */
    const bool are_all_meant = (placed ? (size_t)placed->numbers[end] : count) > 1;
    if (!placed && !count && is_named)
        return dg_refuse_missing_end(p, end, error);
    if (are_all_meant && p->movement.directions == 2)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "there are %zu %ss, but with 2 directions there can be only one; choose it "
                       "with %s, or allow them all with %s",
                       count, dg_end_name(end), REMEDY(p, dg_all_settings[end].name, NULL),
                       REMEDY(p, "directions", "4"));
    if (placed && !count && !has_required_cell(p))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "%s ends the walk on the last required cell, but no cell is required",
                       REMEDY(p, "to", "none"));
    return DUNGEON_OK;
}

/* A grid of numbers under the classic rule is solved sooner if it comes without a movement. */
static void drop_needless_movement(dg_problem *p) {
    const dungeon_movement *m = &p->movement;
    dungeon_options *o = &p->options;
    if (m->directions != 2 || m->kind_of || m->step)
        return;
    o->movement = NULL;
    if (m->start_count) {
        o->from_row = last_end(p, DG_START).row;
        o->from_col = last_end(p, DG_START).col;
    }
    if (m->goal_count) {
        o->to_row = last_end(p, DG_GOAL).row;
        o->to_col = last_end(p, DG_GOAL).col;
    }
}

/* The settings that give this one, or NULL. */
static const dg_settings *giver_of(dg_setting_id id, const dg_settings *given,
                                   const dg_settings *file) {
    return dg_is_given(given, id) ? given : dg_is_given(file, id) ? file : NULL;
}

dungeon_status dg_pose(dg_problem *p, const dg_settings *given, const dungeon_input *input,
                       size_t index, dungeon_error *error) {
    static const dg_settings none;
    const dg_settings *file = input ? &input->file : &none;
    const dg_origin *origin = dg_origin_of(input, index);
    const dg_settings *named = giver_of(DG_SET_NAME, given, file);
    p->name = named ? named->lists[DG_SET_NAME].buffer : dg_level_name(input, index);
    p->line = origin->line;
    if (input && origin->fault) {
        if (error)
            *error = DG_ITEMS(input->faults, dungeon_error)[origin->fault - 1];
        return DUNGEON_BAD_INPUT;
    }
    p->is_map = input && dg_holds_maps(input);
    p->input = input;
    p->index = index;
    p->options.spell = given->spell;
    p->options.movement = &p->movement;
    p->movement = dungeon_movement_defaults();
    p->movement.directions = input ? usual_directions(input) : 2;
    if (input)
        p->grid = *dungeon_input_level(input, index, &p->options, &p->movement);
    apply(given, &p->options, &p->movement);
    p->health = number_or(given, DG_SET_HEALTH, number_or(file, DG_SET_HEALTH, DUNGEON_INFINITE));
    if (p->health != DUNGEON_INFINITE)
        p->health = DG_MIN(p->health, p->options.cap);

    const bool is_stored = file->version == 1; /* and so gives the answer that it always gave */
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        const dg_settings *placed = giver_of((dg_setting_id)end, given, file);
        p->is_assumed[end] = p->is_map && !placed && !dg_count_ends(&p->movement, end);
        if (!is_stored || (placed && !dg_count_ends(&p->movement, end)))
            DG_TRY(check_end(p, end, placed, input && input->names_end[end], error));
    }
    const bool directions_were_forgotten = p->movement.repeat && p->movement.directions == 2 &&
                                           !giver_of(DG_SET_DIRECTIONS, given, file);
    if (directions_were_forgotten && !is_stored)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "%s has no meaning while he moves only towards the goal, since he never "
                       "comes back to a cell; add %s",
                       REMEDY(p, "repeat", NULL), REMEDY(p, "directions", "4"));
    drop_needless_movement(p);
    return DUNGEON_OK;
}

dg_words dg_note_on_end(const dg_problem *p, dg_end end) {
    const size_t count = dg_count_ends(&p->movement, end);
    if (p->is_assumed[end] && (end == DG_START || !has_required_cell(p)))
        return dg_words_of(
            "the map marks no %s, so it is %s; %s names another", dg_end_name(end),
            end == DG_START
                ? "0,0"
                : dg_words_of("the last cell, %zu,%zu", p->grid.rows - 1, p->grid.cols - 1).text,
            REMEDY(p, dg_all_settings[end].name, NULL));
    if (count < 2 || p->movement.directions != 2)
        return (dg_words){""};
    const dungeon_place last = last_end(p, end);
    return dg_words_of("of %zu %ss only the last, %td,%td, counts; with %s all do", count,
                       dg_end_name(end), (ptrdiff_t)last.row, (ptrdiff_t)last.col,
                       REMEDY(p, "directions", "4"));
}
