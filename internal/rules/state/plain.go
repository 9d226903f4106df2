package state

import (
	"go.starlark.net/starlark"
)

// Plain returns a state's fields as the values of encoding/json.
func (l *Layout) Plain(key []uint64) map[string]any {
	fields := map[string]any{}
	for i, value := range l.NewValue(key).fields {
		fields[l.Fields[i].Name] = plain(value)
	}
	return fields
}

func plain(v starlark.Value) any {
	switch v := v.(type) {
	case starlark.NoneType:
		return nil
	case starlark.Bool:
		return bool(v)
	case starlark.Int:
		return v.BigInt()
	case starlark.String:
		return string(v)
	case *starlark.Dict:
		object := map[string]any{}
		for key, value := range v.Entries() {
			name, isText := starlark.AsString(key)
			if !isText {
				name = Brief(key)
			}
			object[name] = plain(value)
		}
		return object
	case starlark.Iterable:
		items := []any{}
		for item := range starlark.Elements(v) {
			items = append(items, plain(item))
		}
		return items
	}
	return v.String()
}
