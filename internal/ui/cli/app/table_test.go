package app

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJapaneseCellsTakeTwoColumnsEach(t *testing.T) {
	assert.Equal(t, "状態      ID\napproved  a\nか\u3099        b\n", aligned([][]string{{"状態", "ID"}, {"approved", "a"}, {"か\u3099", "b"}}))
}
