#include "scene/data/statement.h"

const char *const KEYWORD_NAMES[KEYWORD_COUNT] = {KEYWORD_LIST(AS_SECOND)};

void statement_clear(Statement *statement)
{
    free(statement->condition);
    free(statement->curves);
    buffer_clear(&statement->line);
    statement->values.count = statement->terms.count = statement->mentions.count = 0;
    *statement = (Statement){statement->line, .values = statement->values,
                             .terms = statement->terms, .mentions = statement->mentions};
}

void statement_free(Statement *statement)
{
    statement_clear(statement);
    buffer_free(&statement->line);
    ARRAY_FREE(statement->values);
    ARRAY_FREE(statement->terms);
    ARRAY_FREE(statement->mentions);
}

bool keyword_can_be_timed(Keyword keyword)
{
    if (keyword.type == KEYWORD_SETTING)
        return SETTINGS[keyword.setting].can_be_timed;
    return keyword.type == KEYWORD_OBJECT || keyword.type == KEYWORD_CHANGE ||
           keyword.type == KEYWORD_REMOVE;
}

const Value *statement_option(const Statement *statement, const char *name)
{
    for (size_t i = statement->point_count; i < statement->values.count; i++) {
        const Value *value = &statement->values.items[i];
        if (value->option && strcmp(value->option->name, name) == 0)
            return value;
    }
    return NULL;
}

const Value *statement_braces(const Statement *statement)
{
    const Value *braces = ARRAY_END(statement->values);
    for (size_t i = statement->values.count; i > statement->point_count && !braces[-1].option; i--)
        braces--;
    return braces;
}

void statement_part(const Statement *statement, const Value *value, size_t part, Expression *out)
{
    const Range terms = value->parts[part];
    out->kind = value->kind;
    out->unit = value->unit;
    out->count = terms.count > 0 ? terms.count : 1;
    if (terms.count > 0)
        memcpy(out->terms, &statement->terms.items[terms.first], terms.count * sizeof(Term));
    else
        out->terms[0] = term_number(part == 0 ? value->point.x : value->point.y);
}

Reference statement_owner(const Statement *statement, const Value *point)
{
    if (point->parts[0].count != 1 || point->parts[1].count != 1)
        return THE_SCENE;
    const Term *x = &statement->terms.items[point->parts[0].first];
    return x[0].quantity == QUANTITY_X && x[1].quantity == QUANTITY_Y &&
                   reference_equal(x[0].owner, x[1].owner)
               ? x->owner
               : THE_SCENE;
}

bool statement_check_names(const Statement *statement, size_t first, const Scene *scene,
                           Report *report)
{
    for (size_t i = first; i < statement->mentions.count; i++) {
        const Mention mention = statement->mentions.items[i];
        const Reference object = names_resolve(scene, mention.object);
        if (report ? !names_check(scene, mention, statement->spot, report)
                   : object.number > scene->last_number[object.kind])
            return false;
    }
    return true;
}
