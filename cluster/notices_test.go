package cluster_test

import (
	"maps"
	"testing"

	"github.com/crab/crab/internal/testutil/notices"
)

func TestEveryLinkedModuleHasItsNotice(t *testing.T) {
	t.Parallel()
	ofCrab, licences := notices.Linked(t, "../cmd/crab"), notices.Linked(t, "cmd/crab-cluster")
	maps.DeleteFunc(licences, func(name, text string) bool { return ofCrab[name] == text })
	notices.Check(t, "../NOTICES", "PART 3. MORE GO MODULES, IN CRAB-CLUSTER", licences)
}
