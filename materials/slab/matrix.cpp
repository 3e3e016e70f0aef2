#include "materials/slab/matrix.h"

#include <cmath>

namespace pellucid {

Matrix Matrix::identity(int size) {
    Matrix result(size, size);
    for (int i = 0; i < size; ++i) {
        result(i, i) = 1;
    }
    return result;
}

void Matrix::add(const Matrix& other, double factor) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        entries_[i] += factor * other.entries_[i];
    }
}

double Matrix::norm() const {
    double total = 0;
    for (const double entry : entries_) {
        total += std::abs(entry);
    }
    return total;
}

Matrix operator+(Matrix a, const Matrix& b) {
    a.add(b, 1);
    return a;
}

Matrix operator-(Matrix a, const Matrix& b) {
    a.add(b, -1);
    return a;
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    Matrix product(a.rows(), b.columns());
    for (int i = 0; i < a.rows(); ++i) {
        for (int k = 0; k < a.columns(); ++k) {
            const double factor = a(i, k);
            for (int j = 0; j < b.columns(); ++j) {
                product(i, j) += factor * b(k, j);
            }
        }
    }
    return product;
}

Matrix repeating(const Matrix& loop, Matrix then) {
    // Gauss-Jordan elimination. No loop gains light, so the diagonal dominates and needs no pivots.
    const int size = loop.rows();
    Matrix system = Matrix::identity(size) - loop;
    for (int pivot = 0; pivot < size; ++pivot) {
        const double inverse = 1 / system(pivot, pivot);
        for (int j = pivot + 1; j < size; ++j) {
            system(pivot, j) *= inverse;
        }
        for (int j = 0; j < then.columns(); ++j) {
            then(pivot, j) *= inverse;
        }
        for (int i = 0; i < size; ++i) {
            if (i == pivot) {
                continue;
            }
            const double factor = system(i, pivot);
            for (int j = pivot + 1; j < size; ++j) {
                system(i, j) -= factor * system(pivot, j);
            }
            for (int j = 0; j < then.columns(); ++j) {
                then(i, j) -= factor * then(pivot, j);
            }
        }
    }
    return then;
}

}  // namespace pellucid
