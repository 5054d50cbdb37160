//go:build !slow

package slow

const wanted = false
