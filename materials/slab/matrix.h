#pragma once

#include <vector>

namespace pellucid {

/// A small dense matrix. In this folder, entry (i, j) is the chance that light which arrives in
/// direction i goes on in direction j, so a product reads in the order in which things happen.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns)
        : rows_(rows), columns_(columns), entries_(static_cast<std::size_t>(rows) * columns) {}
    static Matrix identity(int size);

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return columns_; }
    double operator()(int row, int column) const { return entries_[row * columns_ + column]; }
    double& operator()(int row, int column) { return entries_[row * columns_ + column]; }

    /// Adds `factor` times a matrix of the same shape.
    void add(const Matrix& other, double factor);
    /// The sum of the entries' magnitudes.
    [[nodiscard]] double norm() const;

private:
    int rows_ = 0;
    int columns_ = 0;
    std::vector<double> entries_;
};

Matrix operator+(Matrix a, const Matrix& b);
Matrix operator-(Matrix a, const Matrix& b);
Matrix operator*(const Matrix& a, const Matrix& b);

/// (1 + loop + loop^2 + ...) times `then`: light goes round any number of times, and then on.
Matrix repeating(const Matrix& loop, Matrix then);

}  // namespace pellucid
