#include <string.h>

#include <hangtime/hangtime.h>

int main(void) {
    const char* rows = "P...G\n#####\n";
    ht_level* level = ht_level_parse("map.txt", rows, (int32_t)strlen(rows), NULL);
    return ht_level_room_count(level) == 1 && ht_version()[0] != '\0' ? 0 : 1;
}
