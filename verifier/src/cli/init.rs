//! `tileproof init`

use std::path::{Path, PathBuf};

use crate::base::{Exit, Problem, Result, output, paths, printable};

const RECIPE: &str = include_str!("../../templates/levels.toml");
const SCHEMA: &str = include_str!("../../templates/tileproof.schema.json");
const GITHUB: &str = include_str!("../../templates/github.yml");
const GITLAB: &str = include_str!("../../templates/gitlab.yml");
const GITLAB_PIPELINE: &str = ".gitlab-ci.yml";
/// For a project that has a pipeline of its own.
const GITLAB_INCLUDE: &str = "tileproof.gitlab-ci.yml";
/// Such a pipeline may have no stage `test`. Every one has `.pre`, but GitLab runs none that has nothing else.
const INCLUDED_STAGE: &str = "stage: .pre # every pipeline has this one; name one of your own if you like";

const NEXT: &str = "
Edit levels.toml, and check it:
  tileproof verify levels.toml --html report.html
Then record its maps and its work, and commit both files:
  tileproof hash levels.toml --lock levels.lock --update
  tileproof bench levels.toml --baseline levels.baseline.json --save
";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The root of your repository
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Write an adapter and an example game for it, which tileproof plays in place of its own character
    #[arg(long, value_name = "KIND")]
    game: Option<GameKind>,
    /// Whose workflow to write
    #[arg(long, default_value = "both")]
    ci: Ci,
    /// Replace files that are already there
    #[arg(long)]
    force: bool,
    /// Only print the JSON Schema of recipes
    #[arg(long, conflicts_with_all = ["folder", "game", "ci", "force"])]
    schema: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Ci {
    Both,
    Github,
    Gitlab,
    None,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameKind {
    Python,
    Gymnasium,
    Godot,
    Csharp,
}

/// Each file's name and text, from a folder of `templates/games`.
macro_rules! game_files {
    ($folder:literal: $($name:literal $(from $source:literal)?),+) => {
        vec![$(($name, game_files!(@ $folder $($source)? $name))),+]
    };
    (@ $folder:literal $source:literal $($_name:literal)?) => {
        include_str!(concat!("../../templates/games/", $folder, "/", $source))
    };
}

/// A copy of the wheel's, so that the example runs however tileproof was installed.
fn with_python_adapter(mut files: Vec<(&'static str, &'static str)>) -> Vec<(&'static str, &'static str)> {
    files.push(("tileproof_game.py", include_str!("../../python/tileproof/game.py")));
    files
}

impl GameKind {
    fn files(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Python => with_python_adapter(game_files!("python": "levels.toml", "game.py")),
            Self::Gymnasium => {
                with_python_adapter(game_files!("python": "levels.toml" from "minigrid.toml", "minigrid_game.py"))
            }
            Self::Godot => game_files!("godot": "levels.toml", "tileproof_game.gd", "game.gd", "player.gd"),
            Self::Csharp => game_files!("csharp": "levels.toml", "TileproofGame.cs", "Game.cs"),
        }
    }

    /// What comes before the example can run.
    fn preparation(self) -> &'static str {
        match self {
            Self::Python | Self::Godot => "",
            Self::Gymnasium => "  pip install minigrid==3.3.0\n",
            Self::Csharp => "  mcs -optimize -out:Game.exe Game.cs TileproofGame.cs\n",
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if args.schema {
        return output::print(SCHEMA).map(|()| Exit::Passed);
    }
    let is_other = |name: &str, text: &str| {
        let path = args.folder.join(name);
        // Git on Windows may have changed its line ends.
        path.exists() && std::fs::read_to_string(path).ok().is_none_or(|found| !found.lines().eq(text.lines()))
    };
    let [github, pipeline] = [GITHUB, GITLAB].map(|text| text.replace("{version}", env!("CARGO_PKG_VERSION")));
    let included = pipeline.replace("stage: test", INCLUDED_STAGE);
    let gitlab =
        if is_other(GITLAB_PIPELINE, &pipeline) { (GITLAB_INCLUDE, &*included) } else { (GITLAB_PIPELINE, &*pipeline) };
    let mut files = args.game.map_or_else(|| vec![("levels.toml", RECIPE)], GameKind::files);
    // A real project has its own, which not even --force may replace.
    let needs_project = matches!(args.game, Some(GameKind::Godot)) && !args.folder.join("project.godot").exists();
    files.extend(game_files!("godot": "project.godot").into_iter().filter(|_| needs_project));
    files.push(("tileproof.schema.json", SCHEMA));
    files.extend(matches!(args.ci, Ci::Both | Ci::Github).then_some((".github/workflows/tileproof.yml", &*github)));
    files.extend(matches!(args.ci, Ci::Both | Ci::Gitlab).then_some(gitlab));
    if let Some((name, _)) = files.iter().find(|(name, text)| !args.force && is_other(name, text)) {
        let cause = "it is already there, so nothing was written; move it, or replace it with --force";
        return Err(Problem::in_file(args.folder.join(name), cause));
    }
    for (name, text) in &files {
        let path = args.folder.join(name);
        output::make_folder_of(&path)?;
        output::update(&path, text.as_bytes())?;
    }
    for (name, _) in &files {
        let path = args.folder.join(name);
        let shown = path.strip_prefix(Path::new(".")).unwrap_or(&path);
        output::print(format_args!("wrote {}\n", printable(&paths::portable(shown))))?;
    }
    if let Some(preparation) = args.game.map(GameKind::preparation) {
        let advice = "Test the example's adapter, and again when your own game is behind it";
        output::print(format_args!("\n{advice}:\n{preparation}  tileproof adapter levels.toml"))?;
    }
    output::print(NEXT)?;
    if args.ci != Ci::None {
        output::print(
            "CI installs tileproof's Linux wheel from tools/. Commit it there, or name it in TILEPROOF_WHEELS.\n",
        )?;
        args.game.map_or(Ok(()), |_| output::print("Add the steps that install and build your game there too.\n"))?;
    }
    if files.iter().any(|(name, _)| *name == GITLAB_INCLUDE) {
        output::print(format_args!("Add `include: {GITLAB_INCLUDE}` to your {GITLAB_PIPELINE}.\n"))?;
    }
    Ok(Exit::Passed)
}
