#!/usr/bin/env bash
# Sets up a Debian server for many hosts, with automatic HTTPS. Run it again to upgrade. See docs/server.md.
set -euo pipefail
umask 022
cd "$(dirname "$0")/.."
export LC_ALL=C.UTF-8
root=${BUNCO_TEST_ROOT:-}

fail() { printf '%s\n' "$@" >&2; exit 2; }

usage="Usage: sudo deploy/install.sh NAME [--open] [--erase-after DAYS] [--most-mb MB] [--most-nights NIGHTS]"
[ $# -gt 0 ] || fail "$usage"
name=${1,,} options=
shift
for word in "$@"; do options+=" $word"; done

# Both go into files that root reads. No public authority certifies an address or a private name.
is_name='^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]$'
is_private='\.(localhost|local|internal|home\.arpa)$'
are_options='^( --open| --(erase-after|most-nights)[ =][1-9][0-9]*| --most-mb[ =]([5-9]|[1-9][0-9]+))*$'
[[ $name =~ $is_name && ! $name =~ $is_private && ${#name} -le 253 ]] ||
  fail "NAME must be this server's public name, such as bunco.example.org, with no https:// or path." "$usage"
[[ $options =~ $are_options ]] || fail "Bunco does not take these options:$options" "$usage"
[ "$(id -u)" = 0 ] || fail "Run this with sudo."
[ ! -e "$root/var/lib/bunco/bunco.db" ] ||
  fail "/var/lib/bunco holds one host's nights, so nothing was changed. See \"A server for one host\" in docs/server.md."

fill_in() {
  sed -E -e "s|bunco\.example\.org|$name|" -e "/^ExecStart=/s|\$|$options|" -e "s#/(opt|var/lib)/bunco#$root&#g" "deploy/$1"
}

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends caddy python3-venv ca-certificates curl

venv=$root/opt/bunco
"$root/usr/bin/python3" -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --upgrade uv
UV_PROJECT_ENVIRONMENT=$venv "$venv/bin/uv" sync --quiet --frozen --no-dev --no-editable --inexact --no-cache \
  --compile-bytecode --reinstall-package bunco --python "$venv/bin/python"

getent passwd bunco >/dev/null || useradd --system --user-group --home-dir /var/lib/bunco --shell /usr/sbin/nologin bunco
for folder in "$root/var/lib/bunco" "$root/var/backups/bunco"; do
  mkdir -p "$folder"
  chmod 700 "$folder"
  chown bunco:bunco "$folder"
done
bunco=$root/usr/local/bin/bunco
fill_in bunco-operator >"$bunco"
chmod 755 "$bunco"

fill_in bunco-shared.service >"$root/etc/systemd/system/bunco.service"
systemctl daemon-reload
systemctl enable --quiet bunco
systemctl restart bunco
curl --silent --fail --noproxy '*' --retry 60 --retry-delay 1 --retry-connrefused http://127.0.0.1:8021/healthz >/dev/null ||
  fail "Bunco did not start. To see why: journalctl -u bunco"

# A Caddyfile is replaced only if it is Debian's example, or what this script last wrote.
caddyfile=$root/etc/caddy/Caddyfile
debians=$(dpkg-query --show --showformat '${Conffiles}\n' caddy | awk '$1 == "/etc/caddy/Caddyfile" { print $2 }')
if [ ! -e "$caddyfile" ] || cmp -s "$caddyfile" "$caddyfile.bunco" || [ "$(md5sum <"$caddyfile")" = "$debians  -" ]; then
  fill_in Caddyfile | tee "$caddyfile.bunco" >"$caddyfile"
  systemctl enable --quiet caddy
  systemctl reload-or-restart caddy || fail "Caddy did not start. Is port 80 or 443 in use? See: journalctl -u caddy"
  echo "Bunco is running. https://$name will work once that name leads to this server and ports 80 and 443 are open."
  echo "If it does not within a few minutes, see: journalctl -u caddy"
else
  fill_in Caddyfile >"$caddyfile.bunco"
  echo "Bunco is running, but /etc/caddy/Caddyfile has changes of your own, so it was NOT replaced."
  echo "Unless it has them already, copy both blocks of /etc/caddy/Caddyfile.bunco into it, then: systemctl reload caddy"
fi

echo
hosts=$("$bunco" hosts)
if [ "$(wc -l <<<"$hosts")" = 1 ]; then # only the heading
  link=$("$bunco" invite --name "The first host")
  printf "The first host's link, which is shown only this once:\n\n  %s\n\n" "$link"
fi
cat <<END
To add a host:  sudo bunco invite --name "Ann Abbott"
To back up:     sudo bunco backup /var/backups/bunco/bunco.zip, then copy that file to another machine
To upgrade:     git pull && sudo deploy/install.sh $name$options
END
