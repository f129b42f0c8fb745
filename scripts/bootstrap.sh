#!/bin/sh
# Runs at the start of a session. A plugin added from a git URL comes without bin/,
# so this builds it, or says that nothing is enforced. With bin/ there, it starts no process.
# Codex passes --no-build, since a new file in the plugin's folder would end its trust in the hooks.

root=${0%/scripts/*}

built() {
	for name in ringi agent-checker approval-clerk knowledge-courier notes-recorder repeat-detector rule-guard; do
		[ -x "$root/bin/$name" ] || [ -x "$root/bin/$name.exe" ] || return 1
	done
}

# Each program is moved into place whole, since another session may be starting too.
build() (
	cd "$root" && mkdir -p bin &&
		CGO_ENABLED=0 GOWORK=off GOOS='' GOARCH='' go build -trimpath -buildvcs=false -ldflags='-s -w' \
			-o "bin/.new-$$/" ./hooks/... ./scripts/ringi >bin/.build.log 2>&1 &&
		mv -f "bin/.new-$$"/* bin/ && rmdir "bin/.new-$$"
)

# say ENGLISH JAPANESE tells the user.
say() {
	case ${LC_ALL:-${LC_MESSAGES:-$LANG}} in ja*) shift ;; esac
	printf '{"systemMessage":"%s"}\n' "$(printf %s "$1" | tr '[:cntrl:]' ' ' | sed 's/[\\"]/\\&/g')"
}

if built; then
	exit 0
elif [ ! -f "$root/go.mod" ]; then
	say "RINGI IS OFF: NOTHING IS ENFORCED. Programs are missing from $root/bin. Unpack ringi's archive again" \
		"ringi は停止中です。ルールは一切適用されません。$root/bin のプログラムが不足しています。ringi のアーカイブを展開し直してください"
elif [ "$1" = --no-build ]; then
	say "RINGI IS OFF: NOTHING IS ENFORCED. Programs are missing from $root/bin. Run ringi's installer, from an archive or a checkout" \
		"ringi は停止中です。ルールは一切適用されません。$root/bin のプログラムが不足しています。アーカイブまたはチェックアウトから ringi のインストーラーを実行してください"
elif ! command -v go >/dev/null; then
	say "RINGI IS OFF: NOTHING IS ENFORCED. Its programs are missing, and Go is not on PATH to build them. Install Go (https://go.dev/dl) and start a new session, or copy ringi's programs into $root/bin" \
		"ringi は停止中です。ルールは一切適用されません。プログラムがなく、ビルドに必要な Go も PATH にありません。Go（https://go.dev/dl）をインストールして 新しいセッションを開始するか、ringi のプログラムを $root/bin にコピーしてください"
elif build; then
	say "ringi built its programs, and approved rules are enforced from now on. Start a new session for its tools. To run ringi in a terminal, add this folder to PATH: $root/bin" \
		"ringi のプログラムをビルドしました。承認済みのルールは今から適用されます。ツールを使うには 新しいセッションを開始してください。ターミナルで ringi を使うには、このフォルダを PATH に追加してください: $root/bin"
else
	say "RINGI IS OFF: NOTHING IS ENFORCED. Its programs could not be built. Fix the problem shown in $root/bin/.build.log and start a new session" \
		"ringi は停止中です。ルールは一切適用されません。プログラムをビルドできませんでした。$root/bin/.build.log にある原因を解消して、新しいセッションを開始してください"
fi
