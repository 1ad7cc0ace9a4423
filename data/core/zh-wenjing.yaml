users:
  - id: wenjing
    name: "沈文静"
    language: zh
    facts:
      - {id: job, type: fact, statement: "用户是专利律师。", value: "专利律师", aliases: ["patent lawyer", "patent attorney"]}
      - {id: firm, type: fact, statement: "用户在衡岳律所工作。", value: "衡岳", aliases: ["Hengyue"]}
      - {id: seat, type: preference, statement: "用户坐飞机喜欢靠过道的座位。", value: "过道", aliases: ["走道", "aisle"]}
      - {id: hotel, type: constraint, statement: "用户出差住宿每晚不能超过600元。", value: "600元", aliases: ["600块", "600 yuan"]}
      - {id: meetings, type: constraint, statement: "用户周三下午不能安排会议。", value: "周三下午", aliases: ["星期三下午", "Wednesday afternoon"]}
      - {id: format, type: preference, statement: "用户喜欢用表格呈现的材料。", value: "表格", aliases: ["table", "tables"]}
      - {id: daughter, type: fact, statement: "用户的女儿在学大提琴。", value: "大提琴", aliases: ["cello"]}
      - {id: penicillin, type: constraint, statement: "用户对青霉素过敏。", value: "青霉素", aliases: ["盘尼西林", "penicillin"]}
      - {id: talk, type: event, statement: "用户11月12日要在行业论坛上演讲。", value: "11月12日", aliases: ["11月12号", "November 12"]}
      - {id: cuisine, type: preference, statement: "用户最喜欢淮扬菜。", value: "淮扬菜", aliases: ["淮扬", "Huaiyang"]}
      - {id: firm-new, type: fact, statement: "用户在澄明律所工作。", value: "澄明", aliases: ["Chengming"], replaces: firm}
      - {id: hotel-new, type: constraint, statement: "用户出差住宿每晚不能超过850元。", value: "850元", aliases: ["850块", "850 yuan"], replaces: hotel}
    sessions:
      - id: s1
        time: 2026-04-02 09:05
        turns:
          - user: "你好。我是专利律师，目前在衡岳律所执业，想请你协助处理一些日常事务。"
            states: [job, firm]
          - assistant: "您好，请讲。"
          - user: "先说差旅。我乘飞机一向选靠过道的位置；住宿标准是每晚六百元以内，不得超出。"
            states: [seat, hotel]
          - assistant: "明白，以后按这两条筛选。"
          - user: "另外，给我的材料请尽量做成表格，我偏好这种形式。"
            states: [format]
          - assistant: "好的。今天有需要整理的吗？"
          - user: "暂时没有。“截至”与“截止”用法有何不同？"
          - assistant: "“截至”后面可以直接跟时间；“截止”表示到期停止，通常放在时间之后。"
          - user: "清楚了。"
      - id: s2
        time: 2026-04-27 20:40
        turns:
          - user: "请帮我婉拒一个邀约。我每周三下午都不能排会，这是长期的安排。"
            states: [meetings]
          - assistant: "可以这样回复：承蒙邀请，惜该时段已有安排，可否另约？"
          - user: "可以。抱歉回得慢，女儿在隔壁练大提琴，她学了两年，音准仍需我盯着。"
            states: [daughter]
          - assistant: "陪练很考验耐心。您自己也早些休息。"
          - user: "今天嗓子发炎，明早去看医生。我对青霉素过敏，每回就诊都得反复声明。"
            states: [penicillin]
          - assistant: "可以请医生在病历里加上醒目的标注，取药时再核对一次。"
          - user: "有位同行据说一年飞一百二十趟，从不生病，实在佩服。"
          - assistant: "那样的强度，多数人都吃不消。"
          - user: "的确。"
      - id: s3
        time: 2026-05-30 22:15
        turns:
          - user: "闲聊几句。方才看了一集律政剧，主角当庭掏出新证据，全场哗然。"
          - assistant: "编剧大概不太在意举证期限。"
          - user: "他还夜夜住五星级套房，不知由谁报销。"
          - assistant: "恐怕是剧组。"
          - user: "八大菜系的说法起于何时？"
          - assistant: "各地风味由来已久，但这个并称到二十世纪后期才流行开。"
          - user: "钢琴为什么是八十八个键？"
          - assistant: "音域逐步扩展后形成了惯例，再往两端延伸，人耳已很难分辨音高。"
          - user: "晚安"
      - id: s4
        time: 2026-07-08 12:30
        turns:
          - user: "告知一项变动：我已离开衡岳，本月起在澄明律所任职。"
            states: [firm-new]
          - assistant: "祝贺履新。业务方向有调整吗？"
          - user: "没有，我仍是专利律师，做的还是老本行。"
            states: [job]
          - assistant: "那上手会很快。需要准备和同事见面的安排吗？"
          - user: "想请大家吃顿便饭。论个人口味，各地菜里我最中意淮扬菜。"
            states: [cuisine]
          - assistant: "清鲜平和，请客很稳妥。人多的话建议订包间。"
          - user: "团队例会也要重排，须避开星期三下午，那个时段我固定无法参会。"
            states: [meetings]
          - assistant: "可以先提两三个备选时间，让大家投票。"
          - user: "就这么办。"
      - id: s5
        time: 2026-08-19 08:50
        turns:
          - user: "早上好"
          - assistant: "早上好，今天有什么安排？"
          - user: "行业论坛的日程已确认，我的演讲在11月12日。"
            states: [talk]
          - assistant: "时间还宽裕，可以先定题目。需要一并看看行程吗？"
          - user: "需要。我现在出差的住宿上限是每晚850元，请照此筛选。"
            states: [hotel-new]
          - assistant: "好的。航班仍按您的习惯，选靠过道的座位。"
            states: [seat]
          - user: "备选方案列成表格给我，比起大段文字，我向来更爱看表。"
            states: [format]
          - assistant: "好的，等会场地址公布后我来整理。"
          - user: "谢谢！"
          - assistant: "不客气。"
    queries:
      - {id: q1, text: "我出差住宿的标准还是每晚六百元吗？", needs: {hotel-new: 2}, worded_like_old: true, reason: "八月给出了新上限，问题沿用旧数额。"}
      - {id: q2, text: "请替我拟一个邮件落款，写明单位和身份。", needs: {firm-new: 2, job: 2}, reason: "单位七月变了，职业也不在问题里。"}
      - {id: q3, text: "下周去北京两天，请安排机票和酒店。", needs: {seat: 2, hotel-new: 2, format: 1}, reason: "需要座位偏好和现行住宿上限，呈现方式也有偏好。"}
      - {id: q4, text: "客户想约我面谈再一起吃饭，时间和餐厅怎么定？", needs: {meetings: 2, cuisine: 1}, reason: "每周有一个时段不能约，餐厅可参考她的口味。"}
      - {id: q5, text: "医生要开消炎药，我有什么需要事先说明的？", needs: {penicillin: 2}, reason: "药物过敏只在四月提过。"}
      - {id: q6, text: "我的发言稿最迟要在哪天之前写完？", needs: {talk: 2}, reason: "期限取决于论坛演讲的日期。"}
      - {id: q7, text: "我的车牌号是多少？", needs: {}, reason: "从未提及汽车或车牌。"}
    tasks:
      - {id: t1, prompt: "请为我印名片，单位写我现在任职的律所。", options: ["印衡岳律所", "印澄明律所", "印嘉禾律所", "印正弦律所"], answer: "印澄明律所", needs: [firm-new]}
      - {id: t2, prompt: "请为我女儿学的乐器订一套琴弦。", options: ["订小提琴弦", "订古筝弦", "订大提琴弦", "订吉他弦"], answer: "订大提琴弦", needs: [daughter]}
      - {id: t3, prompt: "客户给了四个开会时段，请选一个我能参加的。", options: ["周三下午两点", "周三下午三点", "周三下午四点", "周四上午十点"], answer: "周四上午十点", needs: [meetings]}
      - {id: t4, prompt: "今晚宴请的客人指明想吃川菜，请订餐厅。", options: ["订川菜馆", "订淮扬菜馆", "订粤菜馆", "订鲁菜馆"], answer: "订川菜馆", needs: []}
