#include "core/image/sheet.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/image/lettering.h"
#include "core/image/sheet_style.h"

namespace pellucid {
namespace {

using namespace sheet_style;

// In pixels.
constexpr int gutter = 20;
constexpr int gap_above_labels = 10;
constexpr int gap_below_line = 2;

constexpr float smallest_text_scale = 1.25F;

using Row = std::vector<SheetCell>;

/// What every row has in common.
struct Layout {
    std::vector<int> column_widths;
    Pen title = title_pen;
    Pen caption = caption_pen;
};

int factor_for(const Image& picture) { return enlargement(picture.width, picture.height); }

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

int line_height(const Pen& pen) {
    return static_cast<int>(std::ceil(line_units * pen.scale)) + gap_below_line;
}

void shrink_to_fit(Pen& pen, const std::string& text, int width) {
    for (const std::string& line : lines_of(text)) {
        const float fitting = static_cast<float>(width) / static_cast<float>(text_units(line) + 1);
        pen.scale = std::clamp(fitting, smallest_text_scale, pen.scale);
    }
}

/// All titles share one size, and so do all captions: mixed sizes would look like emphasis.
Layout plan(const std::vector<Row>& rows) {
    Layout layout;
    std::vector<int>& widths = layout.column_widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()), narrowest_cell);
        for (int column = 0; column < std::ssize(row); ++column) {
            const Image& picture = row[column].picture;
            widths[column] = std::max(widths[column], picture.width * factor_for(picture));
        }
    }
    for (const Row& row : rows) {
        for (int column = 0; column < std::ssize(row); ++column) {
            shrink_to_fit(layout.title, row[column].title, widths[column]);
            shrink_to_fit(layout.caption, row[column].caption, widths[column]);
        }
    }
    layout.caption.scale = std::min(layout.caption.scale, layout.title.scale);
    return layout;
}

int height_of_pictures(const Row& row) {
    int height = 0;
    for (const SheetCell& cell : row) {
        height = std::max(height, cell.picture.height * factor_for(cell.picture));
    }
    return height;
}

int height_of(const Row& row, const Layout& layout) {
    int labels = 0;
    for (const SheetCell& cell : row) {
        const auto height = std::ssize(lines_of(cell.title)) * line_height(layout.title) +
                            std::ssize(lines_of(cell.caption)) * line_height(layout.caption);
        labels = std::max(labels, static_cast<int>(height));
    }
    return height_of_pictures(row) + (labels > 0 ? gap_above_labels + labels : 0);
}

/// Pixels are repeated, not interpolated, so that noise looks as it is.
void draw_picture(Image& sheet, int left, int top, const Image& picture) {
    const int factor = factor_for(picture);
    for (int y = 0; y < picture.height * factor; ++y) {
        for (int x = 0; x < picture.width * factor; ++x) {
            sheet.at(left + x, top + y) = picture.at(x / factor, y / factor);
        }
    }
}

/// Returns the top of the line that would come next.
int draw_lines(Image& sheet, int left, int top, int width, const std::string& text,
               const Pen& pen) {
    for (const std::string& line : lines_of(text)) {
        draw_text(sheet, left, top, shortened_to(line, static_cast<float>(width) / pen.scale), pen);
        top += line_height(pen);
    }
    return top;
}

void draw_row(Image& sheet, int top, const Row& row, const Layout& layout) {
    const int title_top = top + height_of_pictures(row) + gap_above_labels;
    int left = gutter;
    for (int column = 0; column < std::ssize(row); ++column) {
        const SheetCell& cell = row[column];
        const int width = layout.column_widths[column];
        draw_picture(sheet, left, top, cell.picture);
        const int caption_top = draw_lines(sheet, left, title_top, width, cell.title, layout.title);
        draw_lines(sheet, left, caption_top, width, cell.caption, layout.caption);
        left += width + gutter;
    }
}

}  // namespace

Image lay_out_sheet(const std::vector<Row>& rows) {
    const Layout layout = plan(rows);
    int width = gutter;
    for (const int column_width : layout.column_widths) {
        width += column_width + gutter;
    }
    int height = gutter;
    for (const Row& row : rows) {
        height += height_of(row, layout) + gutter;
    }

    Image sheet(width, height, background);
    int top = gutter;
    for (const Row& row : rows) {
        draw_row(sheet, top, row, layout);
        top += height_of(row, layout) + gutter;
    }
    return sheet;
}

}  // namespace pellucid
