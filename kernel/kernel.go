// Package kernel is a Jupyter kernel for Go. Cells are compiled, and their
// variables, types and imports last from one cell to the next.
//
// [Install] registers the kernel with Jupyter, which then starts it through
// [Serve]. Running cells needs Go and a C compiler, on Linux or macOS.
package kernel

// Name is the name by which Jupyter and notebooks know the kernel.
const Name = "crab"
