package bulk

import "syscall"

// An allocation this large begins on a page, as madvise requires.
func adviseHuge(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
