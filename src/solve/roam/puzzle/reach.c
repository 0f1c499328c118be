/* What he can reach by any use of the keys, health aside, and what stops him. */
#include "solve/roam/puzzle/puzzle.h"

typedef struct finding {
    bool is_sought, is_entered, was_refused;
} finding;

typedef struct explorer {
    dg_puzzle puzzle;
    finding *findings; /* for each node of the contracted graph */
    bool may_end;      /* the last required cell may end the walk, so their order matters */
} explorer;

static dungeon_status open_explorer(explorer *e, const dg_level *level) {
    *e = (explorer){0};
    DG_TRY(dg_open_puzzle(&e->puzzle, level));
    e->findings = calloc((size_t)e->puzzle.search.graph.count + 1, sizeof *e->findings);
    return e->findings ? DUNGEON_OK : DG_NO_MEMORY(level->error);
}

static void close_explorer(explorer *e) {
    dg_close_puzzle(&e->puzzle);
    free(e->findings);
}

/* He takes all that is harmless if he can come back from it. Of the other targets, those that he
 * has never entered go first. */
static dungeon_status expand(void *context, dg_position *at, bool *has_found) {
    explorer *e = context;
    dg_flood *flood = &e->puzzle.search.flood;
    const uint32_t index = at->index;
    const bool can_come_back = !e->puzzle.leads_to_drop[at->state.node];
    dg_find_choices(&e->puzzle, at);
    for (uint32_t i = 0; i < flood->target_count; i++)
        e->findings[flood->targets[i]].was_refused |= !dg_has_keys_for(flood, flood->targets[i]);
    dg_drop_shut_gates(flood);
    *has_found = true;
    for (uint32_t i = 0; i < flood->graph->count; i++) {
        const bool is_reached = index ? dg_is_reached(flood, i) : flood->graph->nodes[i].is_start;
        e->findings[i].is_entered |= is_reached && dg_has_keys_for(flood, i);
        *has_found &= e->findings[i].is_entered || !e->findings[i].is_sought;
    }
    for (uint32_t i = 0; at->index && i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        if (dg_is_harmless(&e->puzzle, target) &&
            (can_come_back || flood->labels[target].can_return) &&
            !(e->may_end && flood->graph->nodes[target].kind->flags & DUNGEON_REQUIRED))
            DG_TRY(dg_offer_choice(&e->puzzle, at, target, 1, true));
    }
    for (uint32_t i = 0; at->index == index && i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        bool opens_new = false;
        DG_EACH_EDGE(edge, flood->graph->out, target)
            opens_new |= !e->findings[edge->to].is_entered;
        if (!dg_ends_walk(flood, target) && !dg_is_idle(flood, target))
            DG_TRY(dg_offer_choice(&e->puzzle, at, target, opens_new, false));
    }
    return DUNGEON_OK;
}

/* Until he has entered all that is sought. Unless the walk may end, he is given one more required
 * cell than there is. */
static dungeon_status explore(explorer *e, bool may_end, dg_outcome *outcome) {
    dg_search *search = &e->puzzle.search;
    const uint64_t effort =
        search->level->work.effort ? search->level->work.effort : DG_BRIEF_EFFORT;
    const size_t extra = !may_end && search->graph.required;
    e->may_end = may_end;
    search->flood.inventory.required_left += extra;
    DG_TRY(dg_run_search(search, expand, e, search->flood.work + dg_work_of(effort), outcome));
    search->flood.inventory.required_left -= extra;
    return DUNGEON_OK;
}

/* ---- Things that he can never reach ---- */

/* Marks the cells that he could reach if doors took no keys away, and he could be in many places at
 * once. Those that he has come to but not entered wait in a list. */
static dungeon_status mark_possible_cells(const dg_graph *cells, bool *is_possible) {
    uint32_t *list = dg_allocate((size_t)cells->count + 1, sizeof *list), count = 0;
    bool *is_listed = calloc((size_t)cells->count + 1, sizeof *is_listed);
    const bool has_room = list && is_listed;
    dg_inventory keys = {0};
    for (; has_room && count < cells->count && cells->nodes[count].is_start; count++)
        is_listed[list[count] = count] = true;
    for (bool has_new_keys = true; has_new_keys;) {
        uint32_t waiting = 0;
        has_new_keys = false;
        for (uint32_t i = 0; i < count; i++) {
            const dg_node *node = &cells->nodes[list[i]];
            if (node->kind->flags & DG_GATES && !(dg_passes_lock(&keys, *node->kind) &&
                                                  dg_passes_door(&keys, *node->kind, false))) {
                list[waiting++] = list[i];
                continue;
            }
            is_possible[node->source] = true;
            const bool has_key = node->kind->flags & DUNGEON_KEY && !dg_is_final(cells, node);
            has_new_keys |= has_key;
            if (has_key)
                keys.keys[node->kind->key] += dg_key_count(node->kind->key_count);
            DG_EACH_EDGE(e, cells->out, list[i])
                if (!is_listed[e->to])
                    is_listed[list[count++] = e->to] = true;
        }
        count = waiting;
    }
    free(list);
    free(is_listed);
    return has_room ? DUNGEON_OK : DG_NO_MEMORY(cells->level->error);
}

/* Unmarks the things that a search proves he cannot reach after all. The first search is the
 * quicker one, in which the walk never ends. */
static dungeon_status rule_out(explorer *e, const bool *is_thing, bool *is_possible) {
    const dg_search *search = &e->puzzle.search;
    for (int may_end = 0; may_end <= (search->graph.required > 0); may_end++) {
        dg_outcome outcome;
        memset(e->findings, 0, search->graph.count * sizeof *e->findings);
        for (uint32_t i = 0; i < search->cells.count; i++) {
            const uint32_t cell = search->cells.nodes[i].source;
            e->findings[search->graph.group_of[i]].is_sought |= is_thing[cell] && is_possible[cell];
        }
        DG_TRY(explore(e, may_end, &outcome));
        for (uint32_t i = 0; outcome == DG_REFUTED && i < search->cells.count; i++)
            is_possible[search->cells.nodes[i].source] &=
                e->findings[search->graph.group_of[i]].is_entered;
    }
    return DUNGEON_OK;
}

static dungeon_status list_unreachable(dungeon_solution *solution, dg_graph *cells, bool has_way,
                                       bool *is_thing, dg_spool *list) {
    const dg_level *level = solution->level;
    const dg_cells values = dg_cells_of(&level->grid);
    const size_t size = level->grid.rows * level->grid.cols;
    bool *is_possible = is_thing + size, has_doubt = !has_way || dg_end_count(level, DG_GOAL) > 1;
    for (size_t row = 0, cell = 0; row < level->grid.rows; row++)
        for (size_t col = 0; col < level->grid.cols; col++, cell++)
            has_doubt |= is_thing[cell] =
                dg_cell(values, row, col) > 0 || dg_kind_of(level, cell).flags & DUNGEON_KEY;
    for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++)
        is_thing[dg_cell_index(level, dg_end_at(level, DG_GOAL, i))] = true;
    if (!has_doubt)
        return DUNGEON_OK;
    DG_TRY(cells->level ? DUNGEON_OK : dg_make_graph(cells, level, DG_HEALTH_ASIDE));
    DG_TRY(mark_possible_cells(cells, is_possible));
    if (cells->required ||
        (level->kinds.flags & DG_GATES && (dg_has_choices(level) || cells->has_wide_things))) {
        explorer e;
        dungeon_status status = open_explorer(&e, level);
        if (status == DUNGEON_OK)
            status = rule_out(&e, is_thing, is_possible);
        close_explorer(&e);
        DG_TRY(status);
    }
    for (size_t cell = 0; cell < size; cell++)
        if (is_thing[cell] && !is_possible[cell])
            DG_TRY(dg_spool_append(list, (dungeon_place[]){dg_cell_place(level, cell)},
                                   sizeof(dungeon_place), level->error));
    return DUNGEON_OK;
}

dungeon_status dg_find_unreachable(dungeon_solution *solution, dg_graph *cells, bool has_way) {
    const dg_level *level = solution->level;
    bool *marks = calloc(level->grid.rows * level->grid.cols, 2 * sizeof *marks);
    dg_spool list = {0};
    const dungeon_status status = marks ? list_unreachable(solution, cells, has_way, marks, &list)
                                        : DG_NO_MEMORY(level->error);
    solution->unreachable = DG_ITEMS(list, dungeon_place);
    solution->unreachable_count = DG_ITEM_COUNT(list, dungeon_place);
    free(marks);
    return status;
}

/* ---- How far he gets ---- */

/* Of the gates that he can never enter, the one nearest to a required cell that he cannot reach, or
 * else to a goal. Failing those, a door that he cannot open if he has opened another. */
static dungeon_status find_barrier(explorer *e, dg_reach *reach) {
    dg_search *search = &e->puzzle.search;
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

static dungeon_status find_reach(explorer *e, const dg_knight *knight, bool is_hopeless,
                                 dg_reach *reach) {
    dg_search *search = &e->puzzle.search;
    const dg_level *level = search->level;
    const dg_graph *cells = &search->cells;
    dg_outcome outcome = DG_REFUTED;
    for (uint32_t i = 0; i < search->graph.count; i++) {
        const uint32_t cell = cells->nodes[search->graph.nodes[i].source].source;
        dg_set_used(&search->flood, i, dg_has_used(level, knight, dg_cell_place(level, cell)));
        e->findings[i].is_sought = true;
    }
    search->flood.inventory = knight->inventory;
    if (!is_hopeless && !dg_is_sealed(search))
        DG_TRY(dg_probe_puzzle(search, NULL, dg_work_of(DG_BRIEF_EFFORT), &outcome));
    reach->has_finished = outcome != DG_REFUTED;
    if (reach->has_finished)
        return DUNGEON_OK;
    DG_TRY(explore(e, false, &outcome));
    for (uint32_t i = 0; i < cells->count; i++) {
        if (!e->findings[search->graph.group_of[i]].is_entered)
            continue;
        const dungeon_place at = dg_cell_place(level, cells->nodes[i].source);
        reach->cells[cells->nodes[i].source] = true;
        DG_EACH_EDGE(edge, cells->out, i) {
            const dg_move *move = &dg_moves[edge->move];
            const dungeon_place beside = {at.row + (size_t)move->down,
                                          at.col + (size_t)move->right};
            reach->cells[dg_cell_index(level, beside)] |=
                dg_kind_at(level, beside).flags & DUNGEON_PORTAL;
        }
    }
    return level->kinds.flags & DG_GATES ? find_barrier(e, reach) : DUNGEON_OK;
}

dungeon_status dg_find_reach(const dungeon_solution *walk, dg_reach *reach) {
    dg_level level = *walk->level;
    dg_knight knight;
    explorer e = {0};
    const bool is_hopeless = walk->obstacle && walk->obstacle != DUNGEON_CAP_TOO_LOW;
    *reach = (dg_reach){.cells = calloc(level.grid.rows * level.grid.cols, sizeof *reach->cells)};
    dungeon_status status = dg_knight_after(walk, &knight);
    if (walk->stop_count)
        level.ends[DG_START] = (dg_ends){.count = 1, .last = knight.at};
    if (status == DUNGEON_OK)
        status = reach->cells ? open_explorer(&e, &level) : DG_NO_MEMORY(level.error);
    if (status == DUNGEON_OK)
        status = find_reach(&e, &knight, is_hopeless, reach);
    close_explorer(&e);
    dg_close_knight(&knight);
    return status;
}
