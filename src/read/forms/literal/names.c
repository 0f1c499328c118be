/* The functions and methods whose effect on a grid is known. */
#include "read/forms/literal/code.h"

enum { LONGEST_NAME = 80 };

static const char *const known[] = {
    [DG_CONSTRUCTS] =
        "array asarray arraylist linkedlist list aslist of seq tuple vec vec! array! vector tensor "
        "arrayof intarrayof longarrayof doublearrayof listof mutablelistof arraylistof int32array "
        "intarray vector! c # @",
    [DG_CASTS] = "int int8 int16 int32 int64 uint8 uint16 uint32 uint64 integer bigint long float "
                 "float16 float32 float64 double decimal some valueof static_cast",
    [DG_KEEPS] = "matrix dataframe rbind vcat vstack copy deepcopy clone parse loads literal_eval "
                 "vec::from into "
                 "tolist to_list to_vec to_owned to_numpy toarray totypedarray values return",
    [DG_USES_UP] =
        "calculateminimumhp calculate_minimum_hp min_health print println println! printf "
        "console.log "
        "assert assert! assert_eq! assertequal assertequals expect len length size shape sizeof "
        "range if while for input output example",
    [DG_REARRANGES] = "t transpose swapaxes reshape flip flipud fliplr rot90 roll rev reverse "
                      "reversed toreversed sort sorted tosorted shuffle",
    [DG_TAKES_COLUMNS] = "zip cbind hcat hstack column_stack c_ frame"};

/* Of std::vector<int> that is vector. */
static dg_text own_name(dg_text name) {
    dg_text own = {name.at, name.at};
    for (; own.end < name.end && *own.end != '<'; own.end++)
        if (dg_is_one_of((uint32_t)*own.end, ".:&"))
            own.at = own.end + 1;
    return own;
}

dg_effect dg_effect_of(dg_text name) {
    if (dg_length(name) > LONGEST_NAME)
        return DG_UNKNOWN_EFFECT;
    const dg_text own = own_name(name);
    for (size_t effect = DG_CONSTRUCTS; effect < DG_COUNT(known); effect++)
        if (dg_is_any(own, known[effect]) || dg_is_any(name, known[effect]))
            return (dg_effect)effect;
    return DG_UNKNOWN_EFFECT;
}
