package team

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
)

func unsignedFiles(statements ...*Signed) (files []File) {
	for _, s := range statements {
		files = append(files, File{s.FileName(), s.Envelope})
	}
	return files
}

func TestVerifyRefusesATeamWhoseFoundingIsNotSigned(t *testing.T) {
	if _, err := exec.LookPath("ssh-keygen"); err != nil {
		t.Skip("ssh-keygen is not installed")
	}
	_, founding := founded(t)
	history, _, err := Verify(home.Env{"PATH=" + os.Getenv("PATH")}, unsignedFiles(founding), "", nil)
	require.ErrorContains(t, err, founding.FileName()+": its signature is missing or wrong")
	assert.Nil(t, history)
}

func TestVerifyKeepsOnlyTheKnownStatementsOfThePinnedTeam(t *testing.T) {
	shop, founding := founded(t)
	approval := shop.decide(founding, Approve, "one")
	owner := Member{"other", Owner, keyOf("other")}
	other := (&script{t: t}).write(Statement{Act: Init, Name: "other", Member: &owner, Key: owner.Key})
	known := []*Signed{other, founding, approval}

	_, _, err := Verify(nil, unsignedFiles(other, founding), "", known)
	require.ErrorContains(t, err, "more than one team")

	history, refused, err := Verify(nil, unsignedFiles(other, founding), founding.ID.Short(), known)
	require.NoError(t, err)
	assert.Equal(t, []*Signed{founding, approval}, history.Known())
	assert.Equal(t, []Refusal{{other.FileName(), OtherTeam}}, refused)
	assert.Equal(t, "founder", history.Founder().Name)
}
