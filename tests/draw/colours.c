/* `colours FILE X,Y...` prints a PNG's width, and its colour at each place. X and Y are in the
 * units of the picture's SVG, each of which is one and a half pixels. */
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool print_colour(const png_image *image, const png_byte *pixels, const char *place) {
    char *rest;
    const size_t x = strtoul(place, &rest, 10) * 3 / 2;
    if (*rest != ',')
        return false;
    const size_t y = strtoul(rest + 1, NULL, 10) * 3 / 2;
    if (x >= image->width || y >= image->height)
        return false;
    const png_byte *pixel = pixels + 3 * (y * image->width + x);
    printf("%02x%02x%02x\n", pixel[0], pixel[1], pixel[2]);
    return true;
}

int main(int argc, char **argv) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc < 2 || !png_image_begin_read_from_file(&image, argv[1]))
        return 1;
    image.format = PNG_FORMAT_RGB;
    png_byte *pixels = malloc(PNG_IMAGE_SIZE(image));
    bool ok = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    printf("%u wide\n", image.width);
    for (int i = 2; ok && i < argc; i++)
        ok = print_colour(&image, pixels, argv[i]);
    free(pixels);
    return !ok;
}
