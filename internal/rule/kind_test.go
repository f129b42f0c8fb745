package rule

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryDefinitionIsComplete(t *testing.T) {
	names := map[string]bool{}
	for kind := range Kinds() {
		require.NotNil(t, kinds[kind], "kind %d has no row", kind)
		for field, value := range reflect.ValueOf(*kinds[kind]).Fields() {
			assert.False(t, value.IsZero(), "%s has no %s", kind, field.Name)
		}
		assert.True(t, kinds[kind].keys[0].subject, "the first key of %s is not its subject", kind)
		names[kind.String()] = true
	}
	assert.Len(t, names, KindCount)
	assert.Equal(t, KindCount, reflect.TypeFor[Matcher]().NumMethod())
}

func TestAnUnknownKindIsNeverTakenForAnother(t *testing.T) {
	for _, kind := range []Kind{0, Kind(KindCount + 1)} {
		c := Constraint{Kind: kind, Content: "x"}
		require.ErrorContains(t, kind.Validate(), "unknown kind")
		assert.Panics(t, func() { c.Index(nil) })
		assert.Panics(t, func() { c.Describe() })
		assert.Panics(t, func() { kind.AppliesOn(OnFile) })
	}
}

func TestAnAgentCanWriteEveryKey(t *testing.T) {
	for section, schema := range map[Section]reflect.Type{Forbid: reflect.TypeFor[Written](), Require: reflect.TypeFor[Required]()} {
		var written []string
		for field := range schema.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			written = append(written, name)
		}
		assert.ElementsMatch(t, section.Keys(), written)
	}
}
