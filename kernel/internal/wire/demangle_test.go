package wire

import (
	"strings"
	"testing"
)

func TestDemangleGivesTheUsersNames(t *testing.T) {
	for message, want := range map[string]string{
		"invalid operation: (*V'12'größe) + 1": "invalid operation: größe + 1",
		"'unit3.F'solve('unit2.C'limit)":       "solve(limit)",
		"'unit4.V'7'order":                     "order",
		"notebook/5.point.M'area":              "point.area",
		`"notebook/5".T'point`:                 "point",
		"'0'strings.Builder":                   "strings.Builder",
		"F'sum[go.shape.int]":                  "sum[int]",
		"F'init'0'":                            "init",
		"at /tmp/crab-kernel-1/In[3]:2":        "at In[3]:2",
		"(./In[3]:2:1)":                        "(In[3]:2:1)",
		"mynotebook/5.T and (*p) stay":         "mynotebook/5.T and (*p) stay",
	} {
		if got := Demangle(strings.ReplaceAll(message, "'", Mark)); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}
