/* What he can reach by any use of the keys, health aside, and what stops him. */
#include "solve/roam/puzzle/puzzle.h"

typedef struct finding {
    bool is_sought, is_entered, was_refused;
} finding;

typedef struct explorer {
    dg_puzzle *puzzle;
    finding *findings; /* for each node of the contracted graph */
    bool may_end;      /* the last required cell may end the walk, so their order matters */
} explorer;

/* He takes all that is harmless if he can come back from it. Of the other targets, those that he
 * has never entered go first. */
static dungeon_status expand(void *context, dg_position *at) {
    explorer *e = context;
    dg_flood *flood = &e->puzzle->search.flood;
    const uint32_t index = at->index;
    const bool can_come_back = !e->puzzle->leads_to_drop[at->state.node];
    dg_find_choices(e->puzzle, at);
    for (uint32_t i = 0; i < flood->target_count; i++)
        e->findings[flood->targets[i]].was_refused |= !dg_has_keys_for(flood, flood->targets[i]);
    dg_keep_targets(flood, dg_has_keys_for);
    bool has_all = true;
    for (uint32_t i = 0; i < flood->graph->count; i++) {
        const bool is_reached = index ? dg_is_reached(flood, i) : flood->graph->nodes[i].is_start;
        e->findings[i].is_entered |= is_reached && dg_has_keys_for(flood, i);
        has_all &= e->findings[i].is_entered || !e->findings[i].is_sought;
    }
    e->puzzle->search.outcome = has_all ? DG_FOUND : DG_GAVE_UP;
    for (uint32_t i = 0; at->index && i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (dg_is_harmless(e->puzzle, target) &&
            (can_come_back || flood->labels[target].can_return) &&
            !(e->may_end && flood->graph->nodes[target].kind->flags & DUNGEON_REQUIRED))
            DG_TRY(dg_offer_choice(e->puzzle, at, target, 1, true));
    }
    for (uint32_t i = 0; at->index == index && i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        bool opens_new = false;
        DG_EACH_EDGE(edge, flood->graph->out, target)
            opens_new |= !e->findings[edge->to].is_entered;
        if (!dg_ends_walk(flood, target) && !dg_is_idle(flood, target))
            DG_TRY(dg_offer_choice(e->puzzle, at, target, opens_new, false));
    }
    return DUNGEON_OK;
}

/* Searches until he has entered all that is sought. To keep the walk from ending where it may not,
 * it counts one more required cell than the level has. */
static dungeon_status explore(explorer *e) {
    dg_search *search = &e->puzzle->search;
    const uint64_t effort =
        search->level->work.effort ? search->level->work.effort : DG_BRIEF_EFFORT;
    const size_t extra = !e->may_end && search->graph.required;
    search->flood.inventory.required_left += extra;
    DG_TRY(dg_run_search(search, expand, e, search->flood.work + dg_work_of(effort)));
    search->flood.inventory.required_left -= extra;
    return DUNGEON_OK;
}

/* ---- Things that he can never reach ---- */

/* What is known of a cell. A *thing* is a key, a gain or a goal. */
enum { NO_THING, UNREACHABLE, POSSIBLE };

static void mark_things(const dg_search *search, const finding *findings, uint8_t *marks) {
    for (uint32_t i = 0; i < search->cells.count; i++) {
        uint8_t *mark = &marks[search->cells.nodes[i].source];
        if (*mark != NO_THING)
            *mark = findings[search->graph.group_of[i]].is_entered ? POSSIBLE : UNREACHABLE;
    }
}

/* Marks the things that he could reach if doors took no keys away, and he could be in many places
 * at once. The nodes that he has come to but not entered wait in a list. */
static dungeon_status mark_possible_things(const dg_search *search, uint8_t *marks) {
    const dg_graph *graph = &search->graph;
    DG_FREED uint32_t *list = NULL;
    DG_FREED finding *findings = NULL;
    DG_TRY(DG_NEW(list, graph->count, search->level->error));
    DG_TRY(DG_NEW(findings, graph->count, search->level->error));
    dg_inventory keys = {0};
    uint32_t count = 0;
    for (; count < graph->count && graph->nodes[count].is_start; count++)
        findings[list[count] = count].is_sought = true;
    for (bool has_new_keys = true; has_new_keys;) {
        uint32_t waiting = 0;
        has_new_keys = false;
        for (uint32_t i = 0; i < count; i++) {
            const dg_node *node = &graph->nodes[list[i]];
            if (!dg_passes_lock(&keys, *node->kind) || !dg_passes_door(&keys, *node->kind, false)) {
                list[waiting++] = list[i];
                continue;
            }
            findings[list[i]].is_entered = true;
            if (node->kind->flags & DUNGEON_KEY && !dg_is_final(graph, node)) {
                keys.keys[node->kind->key] += dg_key_count(node->kind->key_count);
                has_new_keys = true;
            }
            DG_EACH_EDGE(e, graph->out, list[i])
                if (!findings[e->to].is_sought)
                    findings[list[count++] = e->to].is_sought = true;
        }
        count = waiting;
    }
    mark_things(search, findings, marks);
    return DUNGEON_OK;
}

/* Looks for the things that seem possible, and marks those that he cannot reach after all. The
 * search in which the walk never ends is the quicker one. */
static dungeon_status rule_out(dg_puzzle *puzzle, bool may_end, uint8_t *marks) {
    const dg_search *search = &puzzle->search;
    DG_FREED finding *findings = NULL;
    DG_TRY(DG_NEW(findings, search->graph.count, search->level->error));
    for (uint32_t i = 0; i < search->cells.count; i++)
        findings[search->graph.group_of[i]].is_sought |=
            marks[search->cells.nodes[i].source] == POSSIBLE;
    DG_TRY(explore(&(explorer){puzzle, findings, may_end}));
    if (search->outcome == DG_REFUTED)
        mark_things(search, findings, marks);
    return DUNGEON_OK;
}

static dungeon_status list_unreachable(dungeon_solution *solution, const uint8_t *marks,
                                       size_t size) {
    dg_spool list = {0};
    for (const uint8_t *at = marks; (at = memchr(at, UNREACHABLE, size - (size_t)(at - marks)));
         at++) {
        const dungeon_place place = dg_cell_place(solution->level, (size_t)(at - marks));
        DG_TRY(dg_spool_append(&list, &place, sizeof place, solution->level->error));
        solution->unreachable = DG_ITEMS(list, dungeon_place);
        solution->unreachable_count++;
    }
    return DUNGEON_OK;
}

dungeon_status dg_find_unreachable(dungeon_solution *solution, dg_search *search, dg_puzzle *puzzle,
                                   bool has_way) {
    const dg_level *level = solution->level;
    const dg_kinds kinds = level->kinds;
    const dg_cells values = dg_cells_of(&level->grid);
    const size_t size = level->grid.rows * level->grid.cols;
    DG_FREED uint8_t *marks = NULL;
    DG_TRY(DG_NEW(marks, size, level->error));
    for (size_t row = 0, cell = 0, cols = level->grid.cols; cell < size; row++) {
        for (size_t col = 0; col < cols; col++, cell++) {
            const bool is_gain = dg_cell(values, row, col) > 0,
                       is_key =
                           kinds.of_cell && kinds.table[kinds.of_cell[cell]].flags & DUNGEON_KEY;
            marks[cell] = (is_gain | is_key) ? UNREACHABLE : NO_THING;
        }
    }
    const bool has_doubt =
        !has_way || dg_end_count(level, DG_GOAL) > 1 || memchr(marks, UNREACHABLE, size);
    for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++)
        marks[dg_cell_index(level, dg_end_at(level, DG_GOAL, i))] = UNREACHABLE;
    if (!has_doubt)
        return DUNGEON_OK;
    if (!search->level)
        DG_TRY(dg_open_search(search, level, DG_HEALTH_ASIDE));
    DG_TRY(mark_possible_things(search, marks));
    const bool may_waste_keys =
        level->kinds.flags & DG_GATES && (dg_has_choices(level) || search->graph.has_wide_things);
    if (may_waste_keys || search->graph.required) {
        DG_TRY(dg_open_puzzle(puzzle, level));
        DG_TRY(rule_out(puzzle, false, marks));
    }
    if (search->graph.required)
        DG_TRY(rule_out(puzzle, true, marks));
    return list_unreachable(solution, marks, size);
}

/* ---- How far he gets ---- */

/* The barrier is the gate that he can never enter and that lies nearest to a required cell that he
 * cannot reach, or else to a goal. If he can enter every gate somehow, it is a door that was shut
 * to him in some state. */
static dungeon_status find_barrier(explorer *e, dg_reach *reach) {
    dg_search *search = &e->puzzle->search;
    dg_graph *cells = &search->cells;
    const uint32_t *group_of = search->graph.group_of;
    DG_TRY(dg_add_edges_in(cells));
    dg_begin_run(&search->nearest);
    for (uint32_t i = 0; i < cells->count; i++) {
        const bool is_lacking =
            cells->nodes[i].kind->flags & DUNGEON_REQUIRED && !e->findings[group_of[i]].is_entered;
        if (is_lacking || cells->nodes[i].is_goal)
            dg_offer_node(&search->nearest, i, is_lacking ? 0 : cells->count, DG_NO_NODE);
    }
    for (dg_entry at; dg_take_nearest(&search->nearest, &at);) {
        const finding found = e->findings[group_of[at.item]];
        const bool is_door = cells->nodes[at.item].kind->flags & DUNGEON_DOOR;
        if (found.was_refused && (!found.is_entered || (is_door && !reach->has_barrier))) {
            reach->has_barrier = true;
            reach->barrier = dg_cell_place(search->level, cells->nodes[at.item].source);
        }
        if (found.was_refused && !found.is_entered)
            break;
        DG_EACH_EDGE(edge, cells->in, at.item)
            dg_offer_node(&search->nearest, edge->to, at.key + 1, at.item);
    }
    return dg_end_run(&search->nearest, search->level->error);
}

/* The cells that he has entered, and the portals that he has gone through from them. */
static void mark_cells(const explorer *e, bool *is_reached) {
    const dg_search *search = &e->puzzle->search;
    const dg_level *level = search->level;
    for (uint32_t i = 0; i < search->cells.count; i++) {
        if (!e->findings[search->graph.group_of[i]].is_entered)
            continue;
        const dungeon_place at = dg_cell_place(level, search->cells.nodes[i].source);
        is_reached[dg_cell_index(level, at)] = true;
        DG_EACH_EDGE(edge, search->cells.out, i) {
            const size_t beside = dg_cell_index(level, dg_beside(at, &dg_moves[edge->move]));
            is_reached[beside] |= dg_kind_of(level, beside).flags & DUNGEON_PORTAL;
        }
    }
}

dungeon_status dg_find_reach(const dungeon_solution *walk, dg_reach *reach) {
    dg_level level = *walk->level;
    DG_OWNED(dg_close_knight) dg_knight knight = {0};
    DG_OWNED(dg_close_puzzle) dg_puzzle puzzle = {0};
    DG_FREED finding *findings = NULL;
    dg_search *search = &puzzle.search;
    *reach = (dg_reach){0};
    DG_TRY(DG_NEW(reach->cells, level.grid.rows * level.grid.cols, level.error));
    DG_TRY(dg_knight_after(walk, &knight));
    if (walk->stop_count)
        level.ends[DG_START] = (dg_ends){.count = 1, .last = knight.at};
    DG_TRY(dg_open_puzzle(&puzzle, &level));
    DG_TRY(DG_NEW(findings, search->graph.count, level.error));
    for (uint32_t i = 0; i < search->graph.count; i++) {
        const uint32_t cell = search->cells.nodes[search->graph.nodes[i].source].source;
        dg_set_used(&search->flood, i, dg_has_used(&level, &knight, dg_cell_place(&level, cell)));
        findings[i].is_sought = true;
    }
    search->flood.inventory = knight.inventory;
    const bool is_hopeless = walk->obstacle && walk->obstacle != DUNGEON_CAP_TOO_LOW;
    if (!is_hopeless && !dg_is_sealed(search)) {
        DG_TRY(dg_probe_puzzle(search, NULL, dg_work_of(DG_BRIEF_EFFORT)));
        reach->has_finished = search->outcome != DG_REFUTED;
    }
    if (reach->has_finished)
        return DUNGEON_OK;
    explorer e = {&puzzle, findings};
    DG_TRY(explore(&e));
    mark_cells(&e, reach->cells);
    return level.kinds.flags & DG_GATES ? find_barrier(&e, reach) : DUNGEON_OK;
}
