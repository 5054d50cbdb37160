package adapter_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crab/crab/games"
	"github.com/crab/crab/games/kalah"
	"github.com/crab/crab/internal/gamekit/adapter"
)

type countdown struct{}

func (countdown) Start() int                                   { return 2 }
func (countdown) Moves(n int, _ games.Player, buf []int) []int { return append(buf, n-1)[:min(n, 1)] }
func (countdown) Result(int, games.Player) games.Result        { return games.Ongoing }

type (
	noMover     struct{ countdown }
	otherCase   struct{ countdown }
	singular    struct{ countdown }
	swapped     struct{ countdown }
	onPointer   struct{ countdown }
	opensAlone  struct{ countdown }
	startsSeq   struct{ countdown }
	pictureTurn struct{ countdown }
	halfCodec   struct{ countdown }
	routed      struct{ noMover }
	wrapsKalah  struct{ *kalah.Game }
)

func (noMover) KeepsTurn(_, _ int) bool                     { return true }
func (otherCase) Keepsturn(int, games.Player, int) bool     { return true }
func (singular) KeepTurn(int, games.Player, int) bool       { return true }
func (swapped) KeepsTrun(_, _ int) bool                     { return true }
func (*onPointer) KeepsTurn(int, games.Player, int) bool    { return true }
func (opensAlone) Opens() games.Player                      { return games.Black }
func (startsSeq) Starts() iter.Seq[int]                     { return nil }
func (pictureTurn) Picture(int, games.Player) games.Picture { return games.Picture{} }
func (halfCodec) AppendBoard(buf []byte, _ int) []byte      { return buf }

func (routed) Routes(_ int, _ games.Player, buf []games.Position[int]) []games.Position[int] {
	return buf
}

func (wrapsKalah) Start() int                                   { return 0 }
func (wrapsKalah) Moves(_ int, _ games.Player, buf []int) []int { return buf }
func (wrapsKalah) Result(int, games.Player) games.Result        { return games.Ongoing }

func TestNearMisses(t *testing.T) {
	const keepsTurn = "KeepsTurn(from int, mover games.Player, to int) bool"
	embedded, err := kalah.New(kalah.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		game     games.Game[int]
		uncalled []string
		want     string
		decides  bool
	}{
		{noMover{}, nil, "it has KeepsTurn(int, int) bool, which must be " + keepsTurn, true},
		{otherCase{}, nil, "Keepsturn must be named " + keepsTurn, true},
		{singular{}, nil, "KeepTurn must be named " + keepsTurn, true},
		{onPointer{}, nil, "pointer receiver, so pass a pointer to the game, as in &onPointer{}", true},
		{opensAlone{}, nil, "must be Opens() (games.Player, bool)", true},
		{startsSeq{}, nil, "must be Starts() iter.Seq2[int,games.Player]", true},
		{countdown{}, []string{"helper", "keepsTurn"}, "nothing calls the method keepsTurn", true},
		{countdown{}, []string{"keepTurn"}, "nothing calls the method keepTurn", true},
		{countdown{}, []string{"func KeepsTurn", "func Starts", "route"}, "nothing calls the function KeepsTurn", true},
		{swapped{}, nil, "it has KeepsTrun(int, int) bool, which must be " + keepsTurn, true},
		{pictureTurn{}, nil, "must be Picture(int) games.Picture", false},
		{halfCodec{}, nil, "AppendBoard is not used without DecodeBoard([]uint8) (int, error)", false},
		{countdown{}, nil, "", false},
		{&onPointer{}, nil, "", false},
		{routed{}, nil, "", false},
		{wrapsKalah{embedded}, nil, "", false},
	} {
		game, err := adapter.New(c.game)
		if err != nil {
			t.Fatal(err)
		}
		misses := game.NearMisses(c.uncalled...)
		if c.want == "" && len(misses) == 0 {
			continue
		}
		if len(misses) != 1 || c.want == "" || !strings.Contains(misses[0].String(), c.want) {
			t.Errorf("%T: got %q, want %q", c.game, misses, c.want)
		}
		if refused := adapter.Refuse(misses) != nil; refused != c.decides {
			t.Errorf("%T: refused is %t", c.game, refused)
		}
	}
}

func TestEveryOptionalMethodIsWatched(t *testing.T) {
	game, err := adapter.New(countdown{})
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob("../../../games/*.go")
	methods := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == "Game" {
				return false
			}
			if declared, ok := node.(*ast.InterfaceType); ok {
				for _, method := range declared.Methods.List {
					methods++
					if name := method.Names[0].Name; len(game.NearMisses(strings.ToLower(name))) != 1 {
						t.Errorf("a near miss of %s is not noticed", name)
					}
				}
			}
			return true
		})
	}
	if methods < 25 {
		t.Errorf("found only %d optional methods", methods)
	}
}
