package catalog

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Option is a setting of a game.
type Option struct {
	Name string `json:"name"`
	// Default is written as a spec would write it.
	Default string `json:"default"`
	Help    string `json:"help"`

	field reflect.StructField
}

// Options lists the entry's options. It has none if the game cannot be made.
func (e Entry) Options() []Option {
	options, _ := e.options()
	return options
}

// Options lists those of the game that spec names, which may be one of several
// in a Go file. A map or a stored table has none.
func (c Catalog) Options(spec string) []Option {
	if entry, _, ok := c.find(spec); ok {
		return entry.Options()
	}
	return []Option{}
}

func (e Entry) options() ([]Option, error) {
	options := []Option{}
	defaults, _, err := e.defaults()
	if err != nil {
		return options, err
	}
	for _, field := range optionFields(defaults.Type()) {
		value := defaults.FieldByIndex(field.Index)
		options = append(options, Option{strings.ToLower(field.Name), spell(value), field.Tag.Get("help"), field})
	}
	return options, nil
}

// spell writes a value as setValue reads it, whatever String method it has.
func spell(value reflect.Value) string {
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	case value.Kind() == reflect.Slice, value.Kind() == reflect.Array:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = spell(value.Index(i))
		}
		return strings.Join(items, "+")
	}
	return fmt.Sprint(value)
}

// defaults is begin, with the `default` tags put into the fields that are still zero.
func (e Entry) defaults() (reflect.Value, builder, error) {
	if e.declared != nil {
		return reflect.Value{}, nil, e.askWhich()
	}
	options, build, err := e.begin()
	if err != nil {
		return options, nil, err
	}
	for _, field := range optionFields(options.Type()) {
		target := options.FieldByIndex(field.Index)
		if text, ok := field.Tag.Lookup("default"); ok && target.IsZero() {
			if err := setValue(target, text, math.MinInt64); err != nil {
				return options, nil, fmt.Errorf("the default of %s: %w", field.Name, err)
			}
		}
	}
	return options, build, nil
}

// optionFields includes the fields of embedded structs, but none behind a
// pointer, which other games may share.
func optionFields(t reflect.Type) []reflect.StructField {
	if t.Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(t), func(field reflect.StructField) bool {
		for depth := 1; depth < len(field.Index); depth++ {
			if t.FieldByIndex(field.Index[:depth]).Type.Kind() == reflect.Pointer {
				return true
			}
		}
		return !field.IsExported() || !settable(field.Type, true)
	})
}

func settable(t reflect.Type, listAllowed bool) bool {
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
		return listAllowed && settable(t.Elem(), false)
	}
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() || zero.CanFloat() || t.Kind() == reflect.Bool || t.Kind() == reflect.String
}

// setting is an option with the values that a spec gives it. A comparison may
// give several.
type setting struct {
	Option
	values []string
}

func (e Entry) parse(text string) ([]setting, error) {
	options, err := e.options()
	if err != nil {
		return nil, err
	}
	var settings []setting
	for part := range strings.SplitSeq(text, ",") {
		name, value, hasValue := strings.Cut(part, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		at := slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Name, strings.ReplaceAll(name, "è", "e")) })
		switch {
		case name == "" && !hasValue:
		case e.typeName != "" && (at < 0 || e.hasRivals && !hasValue) && e.isChoice(name, value, hasValue):
			settings = append(settings, choice(cmp.Or(value, name)))
		case at < 0 && !hasValue && len(settings) > 0 && settings[len(settings)-1].couldBe(name):
			last := &settings[len(settings)-1]
			last.values = append(last.values, name)
		case at < 0:
			return nil, unknownOption(name, options)
		case slices.ContainsFunc(settings, func(s setting) bool { return s.Name == options[at].Name }):
			return nil, fmt.Errorf("the option %s is given twice", name)
		case hasValue:
			settings = append(settings, setting{options[at], strings.Split(value, "|")})
		case options[at].field.Type.Kind() == reflect.Bool:
			settings = append(settings, setting{options[at], []string{"true"}})
		default:
			return nil, fmt.Errorf("the option %s needs a value, as in %[1]s=%s", name, options[at].Default)
		}
	}
	return settings, nil
}

// couldBe tells one more value of a list from a misspelt option. Any text
// would fit a string, so several strings are joined by | instead.
func (s setting) couldBe(text string) bool {
	if s.field.Type.Kind() == reflect.String {
		return false
	}
	first, _, _ := strings.Cut(text, "..")
	return setValue(reflect.New(s.field.Type).Elem(), first, math.MinInt64) == nil
}

func unknownOption(name string, options []Option) error {
	if len(options) == 0 {
		return fmt.Errorf("there is no option %q; this game has none", name)
	}
	var names []string
	for _, o := range options {
		names = append(names, o.Name)
	}
	return fmt.Errorf("there is no option %q; the options are %s", name, strings.Join(names, ", "))
}

func (s setting) apply(options reflect.Value, zeroIsDefault bool) error {
	text, kind := strings.Join(s.values, ","), s.field.Type.Kind()
	if len(s.values) > 1 || kind != reflect.String && strings.Contains(text, "..") {
		hint := ""
		if kind == reflect.Slice && len(s.values) > 1 {
			hint = fmt.Sprintf("; for one game, write %s=%s", s.Name, strings.Join(s.values, "+"))
		}
		return fmt.Errorf("%s=%s names several games, which only a report can compare%s", s.Name, text, hint)
	}
	if s.field.Index == nil { // the choice of a file's game, which has been made
		return nil
	}
	// To a constructor 0 means the default, which nobody who types it expects.
	least := int64(math.MinInt64)
	if _, documented := s.field.Tag.Lookup("help"); documented && zeroIsDefault {
		least = 1
	}
	if tag, err := strconv.ParseInt(s.field.Tag.Get("min"), 10, 64); err == nil {
		least = tag
	}
	if err := setValue(options.FieldByIndex(s.field.Index), text, least); err != nil {
		return fmt.Errorf("the option %s: %w", s.Name, err)
	}
	return nil
}

func setValue(target reflect.Value, text string, least int64) error {
	switch text = strings.TrimSpace(text); {
	case target.Kind() == reflect.String:
		target.SetString(text)
	case target.Kind() == reflect.Bool:
		at := slices.Index([]string{"false", "true", "no", "yes", "0", "1", "off", "on"}, strings.ToLower(text))
		if at < 0 {
			return fmt.Errorf("%q is not true or false", text)
		}
		target.SetBool(at%2 == 1)
	case target.CanFloat():
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return fmt.Errorf("%q is not a number", text)
		}
		target.SetFloat(x)
	case target.CanInt(), target.CanUint():
		return setInteger(target, text, least)
	default:
		return setList(target, strings.Split(text, "+"))
	}
	return nil
}

func setInteger(target reflect.Value, text string, least int64) error {
	n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
	switch {
	case err != nil && n == 0:
		return fmt.Errorf("%q is not a whole number", text)
	case err == nil && n < least:
		return fmt.Errorf("%d is too small; the least is %d", n, least)
	case err == nil && target.CanInt() && !target.OverflowInt(n):
		target.SetInt(n)
	case err == nil && target.CanUint() && n >= 0 && !target.OverflowUint(uint64(n)):
		target.SetUint(uint64(n))
	default:
		return fmt.Errorf("%s is out of range", text)
	}
	return nil
}

func setList(target reflect.Value, items []string) error {
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if target.Len() != len(items) {
		return fmt.Errorf("want %d values joined by +, but got %d", target.Len(), len(items))
	}
	for i, item := range items {
		if err := setValue(target.Index(i), item, math.MinInt64); err != nil {
			return err
		}
	}
	return nil
}
