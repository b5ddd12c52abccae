"""How each platform takes the results, in the order that works."""

from grader.classroom.records import Platform
from grader.model.text import Text

_FRESH = Text(
    "The file has your export's other columns too: if any has changed since, export again and rerun with --gradebook.",
    "文件里还有导出时的其他列：如果其中有后来改过的，请重新导出，并用 --gradebook 重新运行。",
)
_GRADEBOOK: dict[Platform, tuple[Text, ...]] = {
    "canvas": (
        Text(
            "In Canvas's Gradebook, choose Import, and upload {gradebook}. It holds only this column and these marks.",
            "在 Canvas 的成绩册里选择“导入”，上传 {gradebook}。其中只有这一列和这些分数。",
        ),
    ),
    "moodle": (
        Text(
            'First upload {gradebook}, with "Upload grading worksheet". Moodle skips a row that has changed since the '
            "worksheet was downloaded, so after any upload, download a new one and rerun with --gradebook.",
            "先用“上传评分表”上传 {gradebook}。评分表下载之后有过改动的行会被 Moodle 跳过，"
            "所以上传过任何内容之后，都要重新下载评分表，并用 --gradebook 重新运行。",
        ),
    ),
    "blackboard": (
        _FRESH,
        Text(
            "In Blackboard's gradebook, choose Upload, give {gradebook}, and tick this column alone.",
            "在 Blackboard 的成绩中心选择“上传”，给出 {gradebook}，并且只勾选这一列。",
        ),
    ),
    "brightspace": (
        _FRESH,
        Text(
            "In Brightspace's Grades, choose Import, and upload {gradebook}.",
            "在 Brightspace 的“成绩”里选择“导入”，上传 {gradebook}。",
        ),
    ),
}
_OWN_SHEET = Text("Use or upload {gradebook}.", "使用或上传 {gradebook}。")
_NO_GRADEBOOK = Text(
    "To fill your gradebook's export, run this again with --gradebook FILE.",
    "要填写导出的成绩册，请加上 --gradebook 文件 重新运行。",
)
_FEEDBACK = Text(
    'Only after the marks, upload {feedback}, with "Upload multiple feedback files in a zip".',
    "分数上传之后，再用“以 zip 上传多个反馈文件”上传 {feedback}。",
)
_NO_FEEDBACK = Text(
    "For a zip of feedback that Moodle takes, give its grading worksheet as --gradebook.",
    "如果需要能上传到 Moodle 的反馈 zip，请用 --gradebook 给出它的评分表。",
)


def upload_steps(source: Platform, target: Platform, gradebook: object | None, feedback: object | None) -> list[Text]:
    """`source` is the download's platform, and `target` the gradebook's. The others are the files to upload, if any."""
    steps = [*_GRADEBOOK.get(target, [_OWN_SHEET])] if gradebook else [_NO_GRADEBOOK]
    steps += [_FEEDBACK if feedback else _NO_FEEDBACK] * (source == "moodle")
    return [step.format(gradebook=gradebook, feedback=feedback) for step in steps]
