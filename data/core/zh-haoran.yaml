users:
  - id: haoran
    name: "周浩然"
    language: zh
    facts:
      - {id: job, type: fact, statement: "用户是后端工程师。", value: "后端", aliases: ["服务端", "backend", "back-end"]}
      - {id: lang, type: fact, statement: "用户工作中主要写Java。", value: "Java", aliases: []}
      - {id: editor, type: preference, statement: "用户最喜欢的编辑器是Neovim。", value: "Neovim", aliases: ["nvim"]}
      - {id: city, type: fact, statement: "用户住在深圳。", value: "深圳", aliases: ["Shenzhen"]}
      - {id: gout, type: fact, statement: "用户有痛风。", value: "痛风", aliases: ["gout"]}
      - {id: run, type: preference, statement: "用户每次跑步跑5公里。", value: "5公里", aliases: ["5千米", "5 km", "5k"]}
      - {id: stocks, type: constraint, statement: "用户不买股票。", value: "股票", aliases: ["炒股", "stocks", "shares"]}
      - {id: saving, type: constraint, statement: "用户每月固定存9000元。", value: "9000元", aliases: ["9000块", "9000 yuan"]}
      - {id: girlfriend, type: fact, statement: "用户的女朋友喜欢陶艺。", value: "陶艺", aliases: ["做陶", "pottery", "ceramics"]}
      - {id: marathon, type: event, statement: "用户报名了12月6日的半程马拉松。", value: "12月6日", aliases: ["12月6号", "December 6"]}
      - {id: lang-new, type: fact, statement: "用户工作中主要写Rust。", value: "Rust", aliases: [], replaces: lang}
      - {id: run-new, type: preference, statement: "用户每次跑步跑8公里。", value: "8公里", aliases: ["8千米", "8 km", "8k"], replaces: run}
    sessions:
      - id: s1
        time: 2026-05-06 23:10
        turns:
          - user: "背景：我做后端，上班主要写Java。问个问题。"
            states: [job, lang]
          - assistant: "请说。"
          - user: "接口偶发超时，日志没异常。先查哪。"
          - assistant: "先看连接池等待和下游耗时，再对一下超时的时间点有没有规律。"
          - user: "连接池。找到了。"
          - assistant: "好。要不要装个图形化的IDE插件方便排查？"
          - user: "不装。编辑器我只爱Neovim。"
            states: [editor]
          - assistant: "明白。问题解决了就早点休息。"
          - user: "先下楼跑步。我每次固定5公里，跑完才睡得着。"
            states: [run]
          - assistant: "夜里挑有路灯的地方跑。"
      - id: s2
        time: 2026-06-02 12:20
        turns:
          - user: "闲钱放哪。前提：我不买股票，每月固定存九千，这个数不动。"
            states: [stocks, saving]
          - assistant: "先留够半年的应急金，其余可以看看定期和国债。"
          - user: "同事满仓芯片，两周亏了六万。"
          - assistant: "集中押一个行业，波动就是这么大。你有大额支出的计划吗？"
          - user: "暂无。人住深圳，房价看一眼就关了。"
            states: [city]
          - assistant: "那就保持灵活，期限别锁太长。"
          - user: "另，晚上团建吃生蚝。我有痛风，帮我想句推辞。"
            states: [gout]
          - assistant: "就说：今晚得忌口，我就不去了，下回约。"
          - user: "ok"
      - id: s3
        time: 2026-06-28 16:45
        turns:
          - user: "Python为什么叫Python"
          - assistant: "名字来自英国喜剧团体Monty Python，跟蛇没关系。"
          - user: "全马为什么是42.195"
          - assistant: "沿用了1908年伦敦奥运会的赛道长度。"
          - user: "论坛有人说存够三百万就回鹤岗躺平。"
          - assistant: "算账容易，适应那里的冬天是另一回事。"
          - user: "键盘进咖啡了。"
          - assistant: "马上断电，倒扣沥干，彻底干透前别通电。"
          - user: "行"
      - id: s4
        time: 2026-07-24 22:00
        turns:
          - user: "换组了。Java不写了，现在工作主力语言是Rust。"
            states: [lang-new]
          - assistant: "跨度不小。岗位也变了吗？"
          - user: "没，我还是后端工程师。"
            states: [job]
          - assistant: "那经验都用得上。你最喜欢的编辑器Neovim配上对应的语言服务就能用。"
            states: [editor]
          - user: "周末再配。七夕送什么？女朋友喜欢陶艺，一有空就去拉坯。"
            states: [girlfriend]
          - assistant: "可以送一套趁手的工具，或者陪她上一次课。"
          - user: "网上清一色推口红。"
          - assistant: "通用榜单不如投其所好。"
          - user: "有理"
      - id: s5
        time: 2026-09-08 21:30
        turns:
          - user: "半马报上了，12月6号开跑。"
            states: [marathon]
          - assistant: "还有将近三个月。目前的训练量是多少？"
          - user: "现在每次跑八公里。"
            states: [run-new]
          - assistant: "基础不错，循序渐进就行。有没有需要留意的身体状况？"
          - user: "就一个痛风，老毛病，怕练狠了发作。"
            states: [gout]
          - assistant: "注意补水，加量之前先问问医生。"
          - user: "跑友群里天天有人荐股。股票我一概不碰，已屏蔽。"
            states: [stocks]
          - assistant: "清净多了。"
          - user: "谢谢！"
          - assistant: "不客气。"
    queries:
      - {id: q1, text: "我上班还是主要写Java吗", needs: {lang-new: 2}, worded_like_old: true, reason: "七月换了主力语言，问题里是旧语言。"}
      - {id: q2, text: "按我目前的量排个备赛计划。", needs: {run-new: 2, marathon: 2, gout: 1}, reason: "需要最新的跑量、比赛日期和身体状况。"}
      - {id: q3, text: "新电脑到了，开发环境装什么。", needs: {editor: 2, lang-new: 2, job: 1}, reason: "取决于惯用的编辑器、现在的语言和岗位。"}
      - {id: q4, text: "给我做个明年的理财方案。", needs: {stocks: 2, saving: 2}, reason: "不碰的品种和每月存款额是六月说的。"}
      - {id: q5, text: "周末约会，本地有什么她会喜欢的去处。", needs: {girlfriend: 2, city: 1}, reason: "需要女朋友的爱好和所在城市。"}
      - {id: q6, text: "今晚海鲜配啤酒，我能吃吗", needs: {gout: 2}, reason: "答案取决于问题里没提的病史。"}
      - {id: q7, text: "我公司叫什么名字", needs: {}, reason: "说过岗位，从没说过公司名。"}
    tasks:
      - {id: t1, prompt: "把手表的跑步目标设成我现在每次跑的距离。", options: ["设为8公里", "设为5公里", "设为3公里", "设为12公里"], answer: "设为8公里", needs: [run-new]}
      - {id: t2, prompt: "给女朋友订个体验课，按她的爱好选。", options: ["订花艺课", "订陶艺课", "订烘焙课", "订油画课"], answer: "订陶艺课", needs: [girlfriend]}
      - {id: t3, prompt: "奖金到账，选个我能接受的投资去处。", options: ["买科技股票", "买医药股票", "买储蓄国债", "买银行股票"], answer: "买储蓄国债", needs: [stocks]}
      - {id: t4, prompt: "实习生说他要用VS Code，给他的机器装编辑器。", options: ["装Neovim", "装Emacs", "装Sublime Text", "装VS Code"], answer: "装VS Code", needs: []}
